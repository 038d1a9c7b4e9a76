// Whole workloads for Embree, each in one call, so that the cost of cgo is not counted against it.

#include <embree3/rtcore.h>
#include <stdbool.h>

typedef struct { float distance; int wall; } Hit;

// Walls stand from z = -HALF_HEIGHT to HALF_HEIGHT, and rays run at z = RAY_HEIGHT.
#define HALF_HEIGHT 64.0f
#define RAY_HEIGHT 5.0f

static RTCScene build_scene(const char *config, const float *ends, int walls) {
	RTCDevice device = rtcNewDevice(config);
	if (!device) return NULL;
	RTCGeometry quads = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
	float *corner = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, 4 * walls);
	unsigned *index = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, 16, walls);
	for (int i = 0; i < 4 * walls; i++) {
		const float *end = ends + i / 4 * 4 + (i % 4 == 1 || i % 4 == 2 ? 2 : 0);
		*corner++ = end[0];
		*corner++ = end[1];
		*corner++ = i % 4 < 2 ? -HALF_HEIGHT : HALF_HEIGHT;
		index[i] = i;
	}
	rtcCommitGeometry(quads);
	RTCScene scene = rtcNewScene(device);
	rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
	rtcAttachGeometry(scene, quads);
	rtcReleaseGeometry(quads);
	rtcCommitScene(scene);
	return scene;
}

// CAST_FAN casts one fan in packets of a width. AT picks a ray's lane of a packet's field.
#define CAST_FAN(width, Packet, AT, intersect)                               \
	for (int first = 0; first < rays; first += width) {                      \
		struct Packet p;                                                     \
		for (int i = 0; i < width; i++) {                                    \
			const float *dir = dirs + 2 * (first + i);                       \
			p.ray.org_x AT = pose[0];                                        \
			p.ray.org_y AT = pose[1];                                        \
			p.ray.org_z AT = RAY_HEIGHT;                                     \
			p.ray.dir_x AT = dir[0] * pose[2] - dir[1] * pose[3];            \
			p.ray.dir_y AT = dir[0] * pose[3] + dir[1] * pose[2];            \
			p.ray.dir_z AT = p.ray.tnear AT = p.ray.time AT = 0;             \
			p.ray.tfar AT = reach;                                           \
			p.ray.mask AT = p.hit.primID AT = p.hit.geomID AT = -1;          \
			p.ray.flags AT = 0;                                              \
		}                                                                    \
		intersect;                                                           \
		for (int i = 0; i < width; i++)                                      \
			hits[first + i] = (Hit){p.ray.tfar AT, p.hit.primID AT};         \
	}

// Each fan overwrites the hits of the last. The number of rays must be a multiple of the width.
static void cast_fans(RTCScene scene, int width, int coherent, const float *poses, int fans, const float *dirs, int rays, float reach, Hit *hits) {
	static const int valid[16] __attribute__((aligned(64))) = {[0 ... 15] = -1};
	struct RTCIntersectContext context;
	rtcInitIntersectContext(&context);
	if (coherent) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
	for (const float *pose = poses; pose < poses + 4 * fans; pose += 4) {
		switch (width) {
		case 1: CAST_FAN(1, RTCRayHit, , rtcIntersect1(scene, &context, &p)) break;
		case 4: CAST_FAN(4, RTCRayHit4, [i], rtcIntersect4(valid, scene, &context, &p)) break;
		case 8: CAST_FAN(8, RTCRayHit8, [i], rtcIntersect8(valid, scene, &context, &p)) break;
		case 16: CAST_FAN(16, RTCRayHit16, [i], rtcIntersect16(valid, scene, &context, &p)) break;
		}
	}
}

static void see(RTCScene scene, const float *ends, int lines, bool *seen) {
	struct RTCIntersectContext context;
	rtcInitIntersectContext(&context);
	for (int i = 0; i < lines; i++, ends += 4) {
		struct RTCRay ray = {
			.org_x = ends[0], .org_y = ends[1], .org_z = RAY_HEIGHT,
			.dir_x = ends[2] - ends[0], .dir_y = ends[3] - ends[1], .tfar = 1, .mask = -1,
		};
		rtcOccluded1(scene, &context, &ray);
		seen[i] = ray.tfar >= 0;
	}
}
