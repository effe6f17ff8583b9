#include "board.h"
#include "evaluator.h"
#include "table.h"

#include "midgame.h"

#include "endgame.h"

class WholeTree : public ReversiTree {
 public:
  explicit WholeTree(const PatternTables& tables) : evaluator_(tables), midgame_(evaluator_), endgame_(evaluator_, midgame_) {}

  double value(ReversiBoard board, int depth, int alpha, int beta, double milliseconds) override {
    return midgame_.value(board, depth, alpha, beta, milliseconds);
  }

  int bound(ReversiBoard board, int alpha) override { return endgame_.bound(board, alpha); }

 private:
  PatternEvaluator evaluator_;
  Midgame midgame_;
  Endgame endgame_;
};

std::unique_ptr<ReversiTree> createReversiTree(const PatternTables& tables) { return std::make_unique<WholeTree>(tables); }
