// The gradients at the accumulators, on their way from the head to the tables: [panel][view][column]. Adding them up
// waits on the caches, so a plan may round them to bytes, on a scale for each column that follows its largest ones.
class Gradients {
 public:
  // Fewer columns do not fill a vector with bytes. A narrower panel stores the same rounded values in 16 bits.
  static constexpr int kNarrowestBytes = 64;

  const bool holdsBytes;

  Gradients(const NnuePlan& plan, const Exchange& exchange, int threads)
      : holdsBytes(plan.hasByteGradients && exchange.panel >= kNarrowestBytes),
        exchange_(exchange),
        width_(plan.width),
        values_(exchange.views * width_ >> holdsBytes),
        sizes_(plan.hasByteGradients ? width_ : 0),
        shifts_(width_),
        limits_(width_),
        factors_(width_),
        units_(width_),
        largest_(threads * width_) {}

  void list(std::vector<NnueTensor>& fixed) const {
    if (sizes_.size()) fixed.push_back({"input.gradientSizes", sizes_.data(), 1, sizes_.size(), sizes_.size()});
  }

  void beginBatch() const {
    for (size_t column = 0; column < sizes_.size(); column++) {
      int shift = 0;
      while (shift < 8 && 127 << shift < sizes_[column]) shift++;
      shifts_[column] = shift;
      units_[column] = 1 << shift;
      limits_[column] = 127 << shift;
      factors_[column] = 256 >> shift;
    }
  }

  void endBatch() const {
    for (size_t column = 0; column < sizes_.size(); column++) {
      const int old = clamp(sizes_[column], 0.0f, 32768.0f);
      int size = old - (old >> 4);
      for (size_t at = column; at < largest_.size(); at += width_)
        size = std::max<int>(size, std::exchange(largest_[at], 0));
      sizes_[column] = size;
    }
  }

  // Stores gradients in one panel, on one thread.
  class Writer {
   public:
    Writer(const Gradients& gradients, int column, int thread)
        : first_(gradients.at(0, column)),
          limits_(&gradients.limits_[column]),
          factors_(&gradients.factors_[column]),
          units_(&gradients.units_[column]),
          largest_(&gradients.largest_[thread * gradients.width_ + column]),
          panel_(gradients.exchange_.panel),
          rounds_(gradients.sizes_.size()),
          holdsBytes_(gradients.holdsBytes) {}

    // Bytes come two vectors at a time. `column` counts from the panel's first, and `position` is the place in the
    // batch.
    template <int Vectors>
    IGN_INLINE void put(const Halves (&gradients)[Vectors], int slot, int column, int position) const {
      constexpr int step = 2 * kLanes;
      const size_t at = size_t(slot) * panel_ + column;
      if (Vectors == 2 && holdsBytes_) {
        const UnsignedHalves low = UnsignedHalves(scaled(gradients[0], column, position));
        const UnsignedHalves high = UnsignedHalves(scaled(gradients[Vectors - 1], column + step, position));
        return stream(first_ + at / 2, Halves((low >> 8 | (high & 0xFF00)) ^ 0x8080));
      }
      for (int v = 0, i = column; v < Vectors; v++, i += step) {
        const Halves kept =
            rounds_ ? (scaled(gradients[v], i, position) >> 8) * load<Halves>(units_ + i) : gradients[v];
        stream(first_ + at + v * step, kept ^ int16_t(-32768));
      }
    }

   private:
    // The high byte is the rounded gradient. Rounding up or down by the position's place is right on average, however
    // small a gradient is.
    IGN_INLINE Halves scaled(Halves gradient, int column, int position) const {
      const UnsignedHalves size = UnsignedHalves(gradient < 0 ? -gradient : gradient);
      const UnsignedHalves most = load<UnsignedHalves>(largest_ + column);
      store(largest_ + column, size > most ? size : most);
      const Halves limit = load<Halves>(limits_ + column);
      return clamp(gradient, -limit, limit) * load<Halves>(factors_ + column) + int16_t(157 * position & 255);
    }

    int16_t* first_;
    const int16_t *limits_, *factors_, *units_;
    uint16_t* largest_;
    int panel_;
    bool rounds_, holdsBytes_;
  };

  // Some columns, within one panel, of the views from one on.
  template <int Width>
  class Tile {
   public:
    Tile(const Gradients& gradients, int firstView, int column)
        : first_(gradients.at(firstView, column)),
          shifts_(&gradients.shifts_[column]),
          panel_(gradients.exchange_.panel),
          holdsBytes_(Width >= kNarrowestBytes && gradients.holdsBytes) {}

    // Lets `sum` take a faster way for lists among the first `views`. This reads them in order.
    IGN_INLINE void measure(int views) {
      if (!holdsBytes_) run_ = longestRun<Width>(first_, panel(), views);
    }

    // Writes `start`, which may be null, plus the listed views' gradients to `sums`.
    template <class Index>
    IGN_INLINE void sum(const Index* views, int count, const int32_t* start, int32_t* sums) const {
      if (holdsBytes_) return sumBytes<Width>(first_, panel() / 2, views, count, start, sums);
      // Shorter runs are slower than sums in 32 bits.
      if constexpr (sizeof(Index) == 2) {
        if (run_ >= kLanes) return sumInRuns<Width>(first_, panel(), views, count, run_, start, sums);
      }
      sumGradients<Width>(first_, panel(), views, count, start, sums);
    }

    // Brings finished sums to the scale of the 16-bit gradients.
    IGN_INLINE void rescale(int32_t* sums) const {
      if (!holdsBytes_) return;
      for (int i = 0; i < Width; i += kLanes) store(sums + i, load<Words>(sums + i) << load<Words>(shifts_ + i));
    }

   private:
    int panel() const { return Width == 128 ? 128 : panel_; }

    const int16_t* first_;
    const int32_t* shifts_;
    int panel_, run_ = 0;
    bool holdsBytes_;
  };

 private:
  int16_t* at(size_t view, int column) const { return &values_[exchange_.at(view, column) >> holdsBytes]; }

  const Exchange& exchange_;
  const int width_;
  Buffer<int16_t> values_;
  // By column: the largest gradient of late; empty unless the plan rounds. The next four follow from it.
  Buffer<float> sizes_;
  Buffer<int32_t> shifts_;
  Buffer<int16_t> limits_, factors_, units_;
  // By thread and column, in this batch.
  Buffer<uint16_t> largest_;
};
