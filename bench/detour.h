// Recast's bake and whole workloads for Detour, each in one call. Points are x and y; the floor is flat.

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DetourMesh DetourMesh;
typedef struct { float x, y, voxel; int columns, rows, radius; } DetourFloor; // the radius is in voxels
enum { DetourWatershed, DetourLayers, DetourMonotone };
enum { DetourMostPoints = 1024 };

// open has a byte for each voxel, row by row, and tile is in voxels. It returns null if Recast fails.
DetourMesh *detour_bake(DetourFloor floor, const unsigned char *open, int tile, int partition);
void detour_free(DetourMesh *mesh);
int detour_bytes(const DetourMesh *mesh);

typedef struct DetourTrips DetourTrips;

// It finds the polygons at the ends of each trip. The result lasts as long as the process.
DetourTrips *detour_trips(const DetourMesh *mesh, const float *ends, int trips, int nodes);

// It returns false if a search ran out of nodes.
bool detour_find_paths(DetourTrips *trips, int from, int to);

// It copies one trip's path, with its start, and returns how many points that has: 0 unless it gets there.
int detour_path(DetourTrips *trips, int trip, float *points);

typedef struct DetourWalkers DetourWalkers;

// Avoidance is 0 for none, and 1 to 4 for the qualities of Recast's demo. Range is in radii.
typedef struct { int avoidance; bool separation, shortcuts; float range; } DetourManners;

// It makes a DetourCrowd with one walker for each trip.
DetourWalkers *detour_walkers(DetourMesh *mesh, const float *ends, int trips, float speed, DetourManners manners);
void detour_walk(DetourWalkers *walkers, float seconds);
void detour_places(DetourWalkers *walkers, float *points);
void detour_dismiss(DetourWalkers *walkers);

#ifdef __cplusplus
}
#endif
