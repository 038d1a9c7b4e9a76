//go:build embree && box2d

#include "box2d.h"

#include <box2d/b2_dynamic_tree.h>
#include <vector>

struct Box2DWalls {
	struct Wall { b2Vec2 start, along; int id; };
	b2DynamicTree tree;
	std::vector<Wall> walls;
};

namespace {

// Ray finds its nearest wall, or any wall. Walls stop it from both sides.
template <bool nearest> struct Ray {
	const b2DynamicTree &tree;
	float fraction = 1;
	int wall = -1;

	Ray(const Box2DWalls *walls, b2Vec2 from, b2Vec2 to) : tree(walls->tree) { tree.RayCast(this, {from, to, 1}); }

	float RayCastCallback(const b2RayCastInput &ray, int32 proxy) {
		auto *w = static_cast<const Box2DWalls::Wall *>(tree.GetUserData(proxy));
		b2Vec2 way = ray.p2 - ray.p1, offset = w->start - ray.p1;
		float scale = 1 / b2Cross(way, w->along);
		float onRay = b2Cross(offset, w->along) * scale, onWall = b2Cross(offset, way) * scale;
		if (!(onRay >= 0 && onRay <= fraction && onWall >= 0 && onWall <= 1)) return -1; // go on
		fraction = onRay;
		wall = w->id;
		return nearest ? fraction : 0;
	}
};

} // namespace

Box2DWalls *box2d_build(const float *ends, const int *order, int walls) {
	auto *built = new Box2DWalls;
	built->walls.resize(walls);
	for (int i = 0; i < walls; i++) {
		int id = order[i];
		b2Vec2 a(ends[4 * id], ends[4 * id + 1]), b(ends[4 * id + 2], ends[4 * id + 3]);
		built->walls[id] = {a, b - a, id};
		built->tree.CreateProxy({b2Min(a, b), b2Max(a, b)}, &built->walls[id]);
	}
	return built;
}

void box2d_cast_fans(const Box2DWalls *walls, const float *poses, int fans, const float *dirs, int rays, float reach, Box2DHit *hits) {
	for (const float *pose = poses; pose < poses + 4 * fans; pose += 4) {
		b2Vec2 from(pose[0], pose[1]);
		for (int i = 0; i < rays; i++) {
			const float *dir = dirs + 2 * i;
			b2Vec2 way(dir[0] * pose[2] - dir[1] * pose[3], dir[0] * pose[3] + dir[1] * pose[2]);
			Ray<true> ray(walls, from, from + reach * way);
			hits[i] = {ray.fraction * reach, ray.wall};
		}
	}
}

void box2d_see(const Box2DWalls *walls, const float *ends, int lines, bool *seen) {
	for (int i = 0; i < lines; i++, ends += 4) seen[i] = Ray<false>(walls, {ends[0], ends[1]}, {ends[2], ends[3]}).wall < 0;
}
