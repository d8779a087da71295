// Floats and divergence: a ray-traced picture of mirror spheres on a chequered floor.
//
//   paag-cc -O2 spheres.c -o spheres.elf
//   paag-sim spheres.elf --out picture=spheres.png
#include <math.h>
#include <paag.h>

enum { WIDTH = 640, HEIGHT = 480, SPHERES = 3, BOUNCES = 3 };

typedef float Vector __attribute__((ext_vector_type(3)));

static const struct {
  Vector centre, colour;
  float radius;
} spheres[SPHERES] = {{{0.0f, 1.0f, 5.0f}, {0.9f, 0.2f, 0.15f}, 1.0f},
                      {{-1.7f, 0.6f, 4.2f}, {0.15f, 0.45f, 0.9f}, 0.6f},
                      {{1.4f, 0.45f, 3.7f}, {0.95f, 0.75f, 0.1f}, 0.45f}};
static const Vector sun = {-0.48f, 0.8f, -0.36f};

static uint8_t pixels[HEIGHT][WIDTH][3];
paag_image picture = {&pixels[0][0][0], WIDTH, HEIGHT, 3};

static float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// The sphere that the ray meets first, if nearer than *distance, else -1.
static int first_hit(Vector origin, Vector ray, float* distance) {
  int hit = -1;
  for (int i = 0; i < SPHERES; i++) {
    const Vector to_centre = spheres[i].centre - origin;
    const float along = dot(to_centre, ray), radius = spheres[i].radius;
    const float inside = radius * radius - dot(to_centre, to_centre) + along * along;
    if (inside <= 0) continue;
    const float entry = along - sqrtf(inside);
    if (entry > 1e-3f && entry < *distance) *distance = entry, hit = i;
  }
  return hit;
}

static Vector trace(Vector origin, Vector ray) {
  const Vector sky = {0.7f, 0.85f, 1.0f};
  Vector seen = 0;
  float share = 1;
  for (int bounce = 0; bounce < BOUNCES; bounce++, share *= 0.3f) {
    float distance = ray.y < 0 ? -origin.y / ray.y : INFINITY, unshaded = INFINITY;
    const int hit = first_hit(origin, ray, &distance);
    if (hit < 0 && distance > 30) return seen + share * sky;
    origin += distance * ray;
    const Vector normal =
        hit < 0 ? (Vector){0, 1, 0} : (origin - spheres[hit].centre) / spheres[hit].radius;
    const float light =
        0.3f + (first_hit(origin, sun, &unshaded) < 0 ? 0.7f * fmaxf(dot(normal, sun), 0) : 0);
    if (hit < 0) {
      const float tile = (int)(floorf(origin.x) + floorf(origin.z)) % 2 == 0 ? 0.95f : 0.55f;
      const float haze = distance / 30;
      return seen + share * (tile * light * (1 - haze) + sky * haze);
    }
    seen += 0.75f * share * light * spheres[hit].colour;
    ray -= 2 * dot(ray, normal) * normal;
  }
  return seen;
}

static void draw(void* unused) {
  (void)unused;
  for (int y = paag_id(); y < HEIGHT; y += paag_count()) {
    for (int x = 0; x < WIDTH; x++) {
      const Vector ray = {x - WIDTH / 2, HEIGHT / 3 - y, WIDTH * 0.8f};
      const Vector colour = trace((Vector){0, 1.5f, 0}, ray / sqrtf(dot(ray, ray)));
      for (int i = 0; i < 3; i++) pixels[y][x][i] = 255 * fminf(colour[i], 1);
    }
  }
}

int main(void) {
  paag_parallel(draw, NULL);
  return 0;
}
