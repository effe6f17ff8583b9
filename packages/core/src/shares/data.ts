export { BitReader, BitWriter, wrongFields } from '../data/bits.js';
export { GameShard, keptRows, type GameCodec, type Plies } from '../data/game-shard.js';
export { shardOfGames, type NewShard } from '../data/shard-file.js';
export { BLOCK_ROWS, rowBytes } from '../data/block.js';
export { SampleReader } from '../sql/sample-reader.js';
export { SAMPLER } from '../sql/sample-settings.js';
export { ShuffleService } from '../sql/shuffle-service.js';
export type { ShuffleSetup } from '../sql/shuffle.js';
export { bytesOf } from '../data/gather.js';
