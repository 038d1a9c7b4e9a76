//go:build detour

#include "detour.h"

#include <algorithm>
#include <memory>
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>
#include <vector>

struct DetourMesh {
	dtNavMesh tiles;
	DetourFloor floor;
	int bytes = 0;
};

struct DetourTrips {
	struct End { dtPolyRef polygon = 0; float at[3] = {}; };
	std::vector<End> ends;
	dtNavMeshQuery query;
	dtQueryFilter filter;
	dtPolyRef corridor[4 * DetourMostPoints];
	float points[3 * DetourMostPoints];
	int pointCount;

	dtStatus find(int trip) {
		const End &from = ends[2 * trip], &to = ends[2 * trip + 1];
		int polygons = 0;
		dtStatus status = query.findPath(from.polygon, to.polygon, from.at, to.at, &filter, corridor, &polygons, std::size(corridor));
		return status | query.findStraightPath(from.at, to.at, corridor, polygons, points, nullptr, nullptr, &pointCount, DetourMostPoints);
	}
};

namespace {

constexpr int height = 4, climb = 1; // voxels
constexpr int mergedArea = 400;      // voxels; this and the next are the defaults of Recast's demo
constexpr float edgeError = 1.3f;    // voxels

template <class T> auto owned(T *made, void (*release)(T *)) { return std::unique_ptr<T, void (*)(T *)>(made, release); }

bool findRegions(rcContext *context, rcCompactHeightfield &field, int border, int partition) {
	switch (partition) {
	case DetourLayers: return rcBuildLayerRegions(context, field, border, 0);
	case DetourMonotone: return rcBuildRegionsMonotone(context, field, border, 0, mergedArea);
	}
	return rcBuildDistanceField(context, field) && rcBuildRegions(context, field, border, 0, mergedArea);
}

// A flat floor needs no detail mesh, and edges of any length make the fewest polygons.
bool bakeTile(DetourMesh &mesh, const unsigned char *open, int tile, int partition, int tileX, int tileY) {
	const DetourFloor &floor = mesh.floor;
	const int border = floor.radius + 3, side = tile + 2 * border, left = tileX * tile - border, top = tileY * tile - border;
	const float low[3] = {floor.x + left * floor.voxel, -floor.voxel, floor.y + top * floor.voxel};
	const float high[3] = {low[0] + side * floor.voxel, height * floor.voxel, low[2] + side * floor.voxel};
	rcContext context(false);
	auto spans = owned(rcAllocHeightfield(), rcFreeHeightField);
	if (!rcCreateHeightfield(&context, *spans, side, side, low, high, floor.voxel, floor.voxel)) return false;
	bool empty = true;
	for (int y = std::max(top, 0); y < std::min(top + side, floor.rows); y++) {
		for (int x = std::max(left, 0); x < std::min(left + side, floor.columns); x++) {
			if (!open[y * floor.columns + x]) continue;
			if (!rcAddSpan(&context, *spans, x - left, y - top, 0, 1, RC_WALKABLE_AREA, climb)) return false;
			empty = false;
		}
	}
	if (empty) return true;

	auto field = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
	auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
	auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
	if (!rcBuildCompactHeightfield(&context, height, climb, *spans, *field) || !rcErodeWalkableArea(&context, floor.radius, *field) ||
		!findRegions(&context, *field, border, partition) || !rcBuildContours(&context, *field, edgeError, 0, *contours) ||
		!rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons))
		return false;
	if (polygons->npolys == 0) return true;
	std::fill_n(polygons->flags, polygons->npolys, 1);

	dtNavMeshCreateParams params = {};
	params.verts = polygons->verts, params.vertCount = polygons->nverts;
	params.polys = polygons->polys, params.polyCount = polygons->npolys, params.nvp = polygons->nvp;
	params.polyFlags = polygons->flags, params.polyAreas = polygons->areas;
	params.tileX = tileX, params.tileY = tileY;
	params.cs = params.ch = floor.voxel;
	params.walkableHeight = height * floor.voxel, params.walkableClimb = climb * floor.voxel, params.walkableRadius = floor.radius * floor.voxel;
	rcVcopy(params.bmin, polygons->bmin);
	rcVcopy(params.bmax, polygons->bmax);
	unsigned char *data;
	int size;
	if (!dtCreateNavMeshData(&params, &data, &size)) return false;
	if (dtStatusFailed(mesh.tiles.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
		dtFree(data);
		return false;
	}
	mesh.bytes += size;
	return true;
}

} // namespace

DetourMesh *detour_bake(DetourFloor floor, const unsigned char *open, int tile, int partition) {
	constexpr int referenceBits = 22; // for a polygon's tile and its place there
	const int across = (floor.columns + tile - 1) / tile, down = (floor.rows + tile - 1) / tile, tiles = dtNextPow2(across * down);
	const dtNavMeshParams params = {{floor.x, 0, floor.y}, tile * floor.voxel, tile * floor.voxel, tiles, (1 << referenceBits) / tiles};
	auto mesh = std::make_unique<DetourMesh>();
	mesh->floor = floor;
	if (dtStatusFailed(mesh->tiles.init(&params))) return nullptr;
	for (int i = 0; i < across * down; i++) {
		if (!bakeTile(*mesh, open, tile, partition, i % across, i / across)) return nullptr;
	}
	return mesh.release();
}

void detour_free(DetourMesh *mesh) { delete mesh; }

int detour_bytes(const DetourMesh *mesh) { return mesh->bytes; }

DetourTrips *detour_trips(const DetourMesh *mesh, const float *ends, int trips, int nodes) {
	auto *made = new DetourTrips;
	made->query.init(&mesh->tiles, nodes);
	made->ends.resize(2 * trips);
	const float reach = mesh->floor.radius * mesh->floor.voxel, box[3] = {reach, reach, reach};
	for (auto &end : made->ends) {
		const float at[3] = {ends[0], 0, ends[1]};
		made->query.findNearestPoly(at, box, &made->filter, &end.polygon, end.at);
		ends += 2;
	}
	return made;
}

bool detour_find_paths(DetourTrips *trips, int from, int to) {
	dtStatus all = 0;
	for (int trip = from; trip < to; trip++) all |= trips->find(trip);
	return !dtStatusDetail(all, DT_OUT_OF_NODES);
}

int detour_path(DetourTrips *trips, int trip, float *points) {
	const dtStatus status = trips->find(trip);
	if (dtStatusFailed(status) || dtStatusDetail(status, DT_PARTIAL_RESULT | DT_BUFFER_TOO_SMALL)) return 0;
	for (int i = 0; i < trips->pointCount; i++) points[2 * i] = trips->points[3 * i], points[2 * i + 1] = trips->points[3 * i + 2];
	return trips->pointCount;
}

struct DetourWalkers : dtCrowd {};

DetourWalkers *detour_walkers(DetourMesh *mesh, const float *ends, int trips, float speed, DetourManners manners) {
	const float radius = mesh->floor.radius * mesh->floor.voxel;
	auto *crowd = new DetourWalkers;
	crowd->init(trips, radius, &mesh->tiles);

	constexpr unsigned char samples[][3] = {{5, 2, 1}, {5, 2, 1}, {5, 2, 2}, {7, 2, 3}, {7, 3, 3}};
	dtObstacleAvoidanceParams avoidance = *crowd->getObstacleAvoidanceParams(0);
	const unsigned char *quality = samples[manners.avoidance];
	avoidance.velBias = 0.5f, avoidance.adaptiveDivs = quality[0], avoidance.adaptiveRings = quality[1], avoidance.adaptiveDepth = quality[2];
	crowd->setObstacleAvoidanceParams(0, &avoidance);

	dtCrowdAgentParams body = {};
	body.radius = radius, body.height = height * mesh->floor.voxel, body.maxSpeed = speed, body.maxAcceleration = 8;
	body.collisionQueryRange = manners.range * radius, body.pathOptimizationRange = 30 * radius, body.separationWeight = 2;
	body.updateFlags = (manners.avoidance > 0 ? DT_CROWD_OBSTACLE_AVOIDANCE : 0) | (manners.separation ? DT_CROWD_SEPARATION : 0) |
		(manners.shortcuts ? DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO : 0);
	for (int i = 0; i < trips; i++, ends += 4) {
		const float from[3] = {ends[0], 0, ends[1]}, to[3] = {ends[2], 0, ends[3]};
		float goal[3];
		dtPolyRef polygon = 0;
		crowd->getNavMeshQuery()->findNearestPoly(to, crowd->getQueryExtents(), crowd->getFilter(0), &polygon, goal);
		crowd->requestMoveTarget(crowd->addAgent(from, &body), polygon, goal);
	}
	return crowd;
}

void detour_walk(DetourWalkers *crowd, float seconds) { crowd->update(seconds, nullptr); }

void detour_places(DetourWalkers *crowd, float *points) {
	for (int i = 0; i < crowd->getAgentCount(); i++) points[2 * i] = crowd->getAgent(i)->npos[0], points[2 * i + 1] = crowd->getAgent(i)->npos[2];
}

void detour_dismiss(DetourWalkers *crowd) { delete crowd; }
