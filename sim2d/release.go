package sim2d

// Release tells apart the releases whose runs come out otherwise, or whose states hash otherwise. Recordings and
// batch results hold it. It is a digest of some reference fights, and a test in package agents fails until it is theirs.
const Release = "8b958124"
