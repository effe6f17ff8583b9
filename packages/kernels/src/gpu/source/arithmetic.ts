// Functions that several kernels use. Each rounds as its namesake in the twin does.

export const ARITHMETIC = `
// A NaN becomes low.
DEVICE float within(float x, float low, float high) { return x > low ? (x < high ? x : high) : low; }
DEVICE double withinDouble(double x, double low, double high) { return x > low ? (x < high ? x : high) : low; }
DEVICE int bounded(int x, int low, int high) { return min(max(x, low), high); }
DEVICE int roundWithin(float x, float limit) { return nearestInt(within(x, -limit, limit)); }
DEVICE int rescaled(int x, double multiply, double divide) {
  return (int)withinDouble(x * multiply / divide, -2147483648.0, 2147483647.0);
}

// Signed integers must not overflow in C, and the engines' do.
DEVICE int wrappingAdd(int a, int b) { return (int)((uint)a + (uint)b); }
DEVICE int wrappingMultiply(int a, int b) { return (int)((uint)a * (uint)b); }

DEVICE int packHalves(int low, int high) { return (int)(((uint)low & 0xffffu) | (uint)high << 16); }
DEVICE int packBytes(int a, int b, int c, int d) {
  return (int)(((uint)a & 255u) | ((uint)b & 255u) << 8 | ((uint)c & 255u) << 16 | (uint)d << 24);
}
DEVICE int byteOf(int word, int k) { return word >> 8 * k & 255; }

DEVICE void spreadInts(int* to, int4 from) { to[0] = from.x; to[1] = from.y; to[2] = from.z; to[3] = from.w; }
DEVICE void spreadFloats(float* to, float4 from) { to[0] = from.x; to[1] = from.y; to[2] = from.z; to[3] = from.w; }
DEVICE int4 joinInts(const int* from) { return make_int4(from[0], from[1], from[2], from[3]); }
DEVICE float4 joinFloats(const float* from) { return make_float4(from[0], from[1], from[2], from[3]); }

// Where an octet's floats begin, in a table of rows.
DEVICE int octetAt(int row, int octet) { return row * WIDTH + 4 * octet; }
DEVICE void loadOctet(float* to, GLOBAL float* from) {
  spreadFloats(to, *(GLOBAL float4*)from);
  spreadFloats(to + 4, *(GLOBAL float4*)(from + WIDTH / 2));
}
// These two ask the cache to let the values go first, as a step uses them only once.
DEVICE void loadOctetOnce(float* to, GLOBAL float* from) {
  spreadFloats(to, LOAD_ONCE((GLOBAL float4*)from));
  spreadFloats(to + 4, LOAD_ONCE((GLOBAL float4*)(from + WIDTH / 2)));
}
DEVICE void storeOctetOnce(GLOBAL float* to, const float* from) {
  STORE_ONCE((GLOBAL float4*)to, joinFloats(from));
  STORE_ONCE((GLOBAL float4*)(to + WIDTH / 2), joinFloats(from + 4));
}
// An octet as 16-bit integers. Each word has a column of the first half below its partner of the second.
DEVICE int4 packOctet(const int* x) {
  return make_int4(packHalves(x[0], x[4]), packHalves(x[1], x[5]), packHalves(x[2], x[6]), packHalves(x[3], x[7]));
}
// Adds a packed octet to eight sums. The first four take the whole words, which saves masking off their low halves.
DEVICE void addOctet(uint* sums, int4 packed) {
  int words[4];
  spreadInts(words, packed);
  UNROLL for (int k = 0; k < 4; k++) {
    sums[k] += (uint)words[k];
    sums[k + 4] += (uint)(words[k] >> 16);
  }
}
// An octet as bytes that are raised by 128. Up to 257 of them add up in four words, as no sum leaves its half of one.
DEVICE int2 packByteOctet(const int* x) {
  return make_int2(packBytes(x[0], x[1], x[4], x[5]) ^ (int)0x80808080, packBytes(x[2], x[3], x[6], x[7]) ^ (int)0x80808080);
}
DEVICE void addByteOctet(uint* sums, int2 packed) {
  sums[0] += (uint)packed.x;
  sums[1] += (uint)packed.x >> 8 & 0xff00ffu;
  sums[2] += (uint)packed.y;
  sums[3] += (uint)packed.y >> 8 & 0xff00ffu;
}
DEVICE void finishByteSums(int* whole, const uint* sums, int count) {
  UNROLL for (int k = 0; k < 4; k++) {
    const uint both = k % 2 ? sums[k] : sums[k] - (sums[k | 1] << 8);
    whole[k] = (int)(both & 0xffffu) - 128 * count;
    whole[k + 4] = (int)(both >> 16) - 128 * count;
  }
}
// Where column k of an octet lies in a table that is added to atomically, so that neighbouring threads share a line.
DEVICE int sumAt(int row, int octet, int k) { return row * WIDTH + k * OCTETS + octet; }
`;

/** C that runs `body` for each `entry` of an aligned list. It takes four at a time, so that their loads overlap. */
export const eachEntry = (list: string, count: string, body: string): string => `{
  GLOBAL int* entries = ${list};
  const int entryCount = ${count};
  int next = 0;
  for (; next + 4 <= entryCount; next += 4) {
    int four[4];
    spreadInts(four, *(GLOBAL int4*)(entries + next));
    UNROLL for (int which = 0; which < 4; which++) { const int entry = four[which]; ${body} }
  }
  for (; next < entryCount; next++) { const int entry = entries[next]; ${body} }
}`;
