// Whole workloads for Box2D, each in one call. They use its tree of boxes directly, which is faster than a world.

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Box2DWalls Box2DWalls;
typedef struct { float distance; int wall; } Box2DHit;

// The walls are inserted in the given order, and last as long as the process.
Box2DWalls *box2d_build(const float *ends, const int *order, int walls);

// Each fan overwrites the hits of the last.
void box2d_cast_fans(const Box2DWalls *walls, const float *poses, int fans, const float *dirs, int rays, float reach, Box2DHit *hits);

void box2d_see(const Box2DWalls *walls, const float *ends, int lines, bool *seen);

#ifdef __cplusplus
}
#endif
