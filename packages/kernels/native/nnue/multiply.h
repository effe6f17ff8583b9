// The one matrix product, over 32-bit words that each hold four bytes, two int16, an int32 or a float.

struct Matrix {
  int32_t* words;
  size_t stride;

  Matrix(const void* data, size_t stride) : words(static_cast<int32_t*>(const_cast<void*>(data))), stride(stride) {}
  int32_t* operator[](size_t row) const { return words + row * stride; }
  Matrix from(size_t row, size_t column) const { return {(*this)[row] + column, stride}; }
};

// A left factor that is stored by columns.
struct Transposed {
  Matrix columns;

  Transposed(const void* data, size_t stride) : columns(data, stride) {}
  Transposed from(size_t row, size_t column) const { return {columns[column] + row, columns.stride}; }
};

IGN_INLINE int32_t wordAt(Matrix matrix, size_t row, size_t column) { return matrix[row][column]; }
IGN_INLINE int32_t wordAt(Transposed matrix, size_t row, size_t column) { return matrix.columns[column][row]; }

// Bytes are 0..127, and weights int8.
enum class Product { bytesByWeights, weightsByBytes, halves, words, floats };

template <Product Kind>
IGN_INLINE Words multiplyAdd(Words sum, Words left, Words right) {
  if (Kind == Product::bytesByWeights) return dot4(sum, left, right);
  if (Kind == Product::weightsByBytes) return dot4(sum, right, left);
  if (Kind == Product::halves) return dot2(sum, left, right);
  if (Kind == Product::words) return sum + left * right;
  return Words(Floats(sum) + Floats(left) * Floats(right));
}

// sums += a * b. Each lane adds its products in their order, so floats come out the same at any vector width.
template <Product Kind, int Rows, int Vectors, class Left>
IGN_INLINE void accumulate(Words (&sums)[Rows][Vectors], Left a, Matrix b, int depth) {
  int k = 0;
  do {
#pragma GCC unroll 16
    for (int i = 0; i < Rows * Vectors; i++) {
      Words& sum = sums[i / Vectors][i % Vectors];
      sum = multiplyAdd<Kind>(sum, Words{} + wordAt(a, i / Vectors, k), load<Words>(b[k] + i % Vectors * kLanes));
    }
  } while (++k < depth);
}

template <Product Kind, int Rows, int Vectors, class Left>
IGN_INLINE void multiplyColumns(Left a, Matrix b, Matrix start, Matrix c, int rows, int column, int depth) {
  for (int row = 0; row < rows; row += Rows) {
    Words sums[Rows][Vectors];
#pragma GCC unroll 16
    for (int i = 0; i < Rows * Vectors; i++)
      sums[i / Vectors][i % Vectors] = load<Words>(start[row + i / Vectors] + column + i % Vectors * kLanes);
    accumulate<Kind>(sums, a.from(row, 0), b.from(0, column), depth);
#pragma GCC unroll 16
    for (int i = 0; i < Rows * Vectors; i++)
      store(c[row + i / Vectors] + column + i % Vectors * kLanes, sums[i / Vectors][i % Vectors]);
  }
}

alignas(64) inline constexpr int32_t kZeroRow[128] = {};

// c = start + a * b. `start` may be c itself, or one row with a stride of 0.
// `rows` is a multiple of 8, and `columns` of 32, or of kLanes for bytesByWeights. `depth` counts words, from 1.
template <Product Kind, class Left>
void multiply(Left a, Matrix b, Matrix start, Matrix c, int rows, int columns, int depth) {
  int column = 0;
  for (; kLanes == 16 && column + 4 * kLanes <= columns; column += 4 * kLanes)
    multiplyColumns<Kind, 4, 4>(a, b, start, c, rows, column, depth);
  for (; column + 2 * kLanes <= columns; column += 2 * kLanes)
    multiplyColumns<Kind, kLanes == 16 ? 8 : 4, 2>(a, b, start, c, rows, column, depth);
  if (Kind == Product::bytesByWeights && column < columns)
    multiplyColumns<Kind, 8, 1>(a, b, start, c, rows, column, depth);
}

// The same for bytesByWeights, where the columns fill half a vector at most and `depth` is even. Each column then has
// two lanes, which take the words of `a` in turn.
inline void multiplyNarrow(Matrix a, Matrix b, Matrix start, Matrix c, int rows, int depth) {
  typedef int64_t Pairs __attribute__((vector_size(IGN_VECTOR_BYTES)));
  for (int row = 0; row < rows; row += 8) {
    Words sums[8] = {};
    for (int k = 0; k < depth; k += 2) {
      Words right, unused;
      interleave(load<Words>(b[k]), load<Words>(b[k + 1]), right, unused);
#pragma GCC unroll 8
      for (int i = 0; i < 8; i++) sums[i] = dot4(sums[i], Words(Pairs{} + load<int64_t>(a[row + i] + k)), right);
    }
    int32_t lanes[8][kLanes];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) store(lanes[i], sums[i]);
    for (int i = 0; i < 8; i++) {
      for (int j = 0; j < kLanes / 2; j++) c[row + i][j] = start[row + i][j] + lanes[i][2 * j] + lanes[i][2 * j + 1];
    }
  }
}

// `rows` and `columns` are multiples of kLanes. Interleaving a block's halves once for each bit of kLanes transposes
// it.
inline void transpose(Matrix from, Matrix to, int rows, int columns) {
  for (int row = 0; row < rows; row += kLanes) {
    for (int column = 0; column < columns; column += kLanes) {
      Words block[kLanes], mixed[kLanes];
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; i++) block[i] = load<Words>(from[row + i] + column);
#pragma GCC unroll 4
      for (int bit = 1; bit < kLanes; bit *= 2) {
#pragma GCC unroll 16
        for (int i = 0; i < kLanes / 2; i++)
          interleave(block[i], block[kLanes / 2 + i], mixed[2 * i], mixed[2 * i + 1]);
#pragma GCC unroll 16
        for (int i = 0; i < kLanes; i++) block[i] = mixed[i];
      }
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; i++) store(to[column + i] + row, block[i]);
    }
  }
}
