// The one matrix product, over 32-bit words that each hold two int16 or four bytes.

struct Matrix {
  int32_t* words;
  size_t stride;

  Matrix(const void* data, size_t stride) : words(static_cast<int32_t*>(const_cast<void*>(data))), stride(stride) {}
  int32_t* operator[](size_t row) const { return words + row * stride; }
  Matrix from(size_t row, size_t column) const { return {(*this)[row] + column, stride}; }
};

template <int Packing, int Rows, int Vectors>
IGN_INLINE void multiplyBlock(Matrix a, Matrix b, Matrix start, Matrix c, int depth) {
  Words sums[Rows][Vectors];
#pragma GCC unroll 16
  for (int i = 0; i < Rows * Vectors; i++)
    sums[i / Vectors][i % Vectors] = load<Words>(start[i / Vectors] + i % Vectors * kLanes);
  int k = 0;
  do {
#pragma GCC unroll 16
    for (int i = 0; i < Rows * Vectors; i++) {
      const Words left = Words{} + a[i / Vectors][k], right = load<Words>(b[k] + i % Vectors * kLanes);
      Words& sum = sums[i / Vectors][i % Vectors];
      sum = Packing == 4 ? dot4(sum, left, right) : dot2(sum, left, right);
    }
  } while (++k < depth);
#pragma GCC unroll 16
  for (int i = 0; i < Rows * Vectors; i++) store(c[i / Vectors] + i % Vectors * kLanes, sums[i / Vectors][i % Vectors]);
}

// c = start + a * b. `start` may be c itself, or one row with a stride of 0.
// `rows` is a multiple of 8 and `columns` of kLanes; `depth` counts words and is at least 1.
template <int Packing>
void multiply(Matrix a, Matrix b, Matrix start, Matrix c, int rows, int columns, int depth) {
  constexpr int wide = kLanes == 16 ? 4 : 2;  // What the registers hold beside four rows.
  int column = 0;
  for (; column + wide * kLanes <= columns; column += wide * kLanes) {
    for (int row = 0; row < rows; row += 4) {
      multiplyBlock<Packing, 4, wide>(a.from(row, 0), b.from(0, column), start.from(row, column), c.from(row, column),
                                      depth);
    }
  }
  for (; kLanes == 16 && column + 2 * kLanes <= columns; column += 2 * kLanes) {
    for (int row = 0; row < rows; row += 8) {
      multiplyBlock<Packing, 8, 2>(a.from(row, 0), b.from(0, column), start.from(row, column), c.from(row, column),
                                   depth);
    }
  }
  for (; column < columns; column += kLanes) {
    for (int row = 0; row < rows; row += 8) {
      multiplyBlock<Packing, 8, 1>(a.from(row, 0), b.from(0, column), start.from(row, column), c.from(row, column),
                                   depth);
    }
  }
}
