// The operations that treat each number alone, forward and backward. src/operations.ts says what each does.
// Gradients are floats, add up over a vector's readers, and pass through every rounding as if it were not there.

// An operation's numbers for a chunk, [unit][kChunk], with the gradients at them.
struct Values {
  int32_t* words;
  float* gradients;
  int count;

  template <class Number>
  Number* as() const {
    return reinterpret_cast<Number*>(words);
  }
  Values part(int first, int length) const { return {words + first, gradients + first, length}; }
};

template <class Number>
struct Elementwise {
  static constexpr bool isFloat = std::is_same_v<Number, float>;

  IGN_INLINE static Number maxOf(const NnueOperation& operation) {
    return Number(clamp(operation.max, 0.0, isFloat ? 0x1.fffffep127 : 2147483647.0));
  }

  IGN_INLINE static auto product(Number a, Number b, int shift) {
    if constexpr (isFloat)
      return a * b;
    else
      return int64_t(a) * b >> shift;
  }

  IGN_INLINE static float gate(float x) { return clamp(x * (1.0f / 6) + 0.5f, 0.0f, 1.0f); }

  // Calls visit(first factors, second factors, products) for each part.
  template <class Visit>
  IGN_INLINE static void eachPart(const NnueOperation& operation, Values in, Values out, Visit visit) {
    const int half = out.count / operation.parts;
    for (int at = 0; at < out.count; at += half)
      visit(in.part(2 * at, half), in.part(2 * at + half, half), out.part(at, half));
  }

  static void forward(const NnueOperation& operation, Values in, Values other, Values out) {
    const Number *x = in.as<Number>(), most = maxOf(operation);
    Number* y = out.as<Number>();
    const int count = out.count, shift = operation.shift, smallShift = std::min(shift, 31);
    switch (operation.kind) {
      case NnueKind::clip:
        for (int i = 0; i < count; i++) {
          if constexpr (isFloat)
            y[i] = clamp(x[i], 0.0f, most);
          else
            y[i] = clamp(x[i] >> smallShift, 0, most);
        }
        break;
      case NnueKind::square:
        for (int i = 0; i < count; i++) {
          const auto square = product(x[i], x[i], shift);
          y[i] = square < most ? Number(square) : most;
        }
        break;
      case NnueKind::pairwise:
        eachPart(operation, in, out, [shift](Values a, Values b, Values to) {
          for (int i = 0; i < to.count; i++) to.as<Number>()[i] = product(a.as<Number>()[i], b.as<Number>()[i], shift);
        });
        break;
      case NnueKind::hardSwish:
        for (int i = 0; i < count; i++) out.as<float>()[i] = in.as<float>()[i] * gate(in.as<float>()[i]);
        break;
      case NnueKind::rescale: {
        const double multiply = operation.multiply, divide = operation.divide;
        for (int i = 0; i < count; i++) out.words[i] = rescaled(in.words[i], multiply, divide) >> smallShift;
        break;
      }
      case NnueKind::toFloat: {
        const float factor = operation.factor;
        for (int i = 0; i < count; i++) out.as<float>()[i] = float(in.words[i]) * factor;
        break;
      }
      case NnueKind::concat:
        std::copy_n(other.words, other.count, std::copy_n(in.words, in.count, out.words));
        break;
      case NnueKind::add: {
        const Number sign = operation.sign;
        for (int i = 0; i < count; i++) y[i] = x[i] + sign * other.as<Number>()[i];
        break;
      }
      default:
        break;
    }
  }

  static void backward(const NnueOperation& operation, Values in, Values other, Values out) {
    const Number *x = in.as<Number>(), *y = out.as<Number>(), most = maxOf(operation);
    const float *from = out.gradients, slope = unshift(operation.shift);
    float* to = in.gradients;
    const int count = out.count;
    switch (operation.kind) {
      case NnueKind::clip:
        for (int i = 0; i < count; i++) {
          const float gradient = from[i] * slope;
          to[i] += ((x[i] > 0) & (y[i] < most)) ? gradient : 0;
        }
        break;
      case NnueKind::square:
        for (int i = 0; i < count; i++) {
          const float gradient = from[i] * float(x[i]) * (2 * slope);
          to[i] += y[i] < most ? gradient : 0;
        }
        break;
      case NnueKind::pairwise:
        eachPart(operation, in, out, [slope](Values a, Values b, Values products) {
          for (int i = 0; i < products.count; i++) {
            a.gradients[i] += products.gradients[i] * float(b.as<Number>()[i]) * slope;
            b.gradients[i] += products.gradients[i] * float(a.as<Number>()[i]) * slope;
          }
        });
        break;
      case NnueKind::hardSwish:
        for (int i = 0; i < count; i++) {
          const float value = in.as<float>()[i], open = gate(value);
          to[i] += from[i] * (open > 0 && open < 1 ? open + value * (1.0f / 6) : open);
        }
        break;
      case NnueKind::rescale:
        addScaled(from, operation.multiply / operation.divide * slope, in);
        break;
      case NnueKind::toFloat:
        addScaled(from, operation.factor, in);
        break;
      case NnueKind::concat:
        addScaled(from, 1, in);
        addScaled(from + in.count, 1, other);
        break;
      case NnueKind::add:
        addScaled(from, 1, in);
        addScaled(from, operation.sign, other);
        break;
      default:
        break;
    }
  }

  IGN_INLINE static void addScaled(const float* from, double factor, Values to) {
    for (int i = 0; factor == 1 && i < to.count; i++) to.gradients[i] += from[i];
    for (int i = 0; factor != 1 && i < to.count; i++) to.gradients[i] += float(from[i] * factor);
  }
};
