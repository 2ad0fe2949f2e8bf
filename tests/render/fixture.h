/* Small generated scenes, drawn and measured. JSON is written with ' for ", and '#7' stands for a
 * UUID. Each function aborts the test where it cannot do its job. */
#pragma once

#include "project.h"
#include "renderer.h"
#include "support.h"

#define PBR(color, metallic, roughness)                                                            \
    "'pbrMetallicRoughness':{'baseColorFactor':[" color ",1],'metallicFactor':" metallic           \
    ",'roughnessFactor':" roughness "}"
/* To follow another member of a material. */
#define EXTENSIONS(list) ",'extensions':{" list "}"
#define EXTENSION(name, members) "'KHR_materials_" name "':{" members "}"
#define LAMBERT(color) PBR(color, "0", "1") EXTENSIONS(EXTENSION("specular", "'specularFactor':0"))

/* Vulkan lets a device decode an sRGB texture approximately. This is half of the widest step. */
#define SRGB_DECODING_ERROR 0.004
/* Pixels. A rasteriser rounds vertices to a 256th of a pixel, and rays are nudged to match it. */
#define SAMPLE_PLACEMENT_ERROR 0x1p-9
/* Of the fit that a back end may use for the share of a uniform sky that GGX reflects. */
#define GGX_ALBEDO_ERROR 0.01

/* What a back end does, in one profile, where back ends differ by design. */
enum {
    TRAIT_SAMPLED = 1 << 0, /* many samples: soft shadows, blur, an occluded sky, a linear image */
    TRAIT_TRACED = 1 << 1,  /* random paths: light bounces, and a pixel has noise of its own */
};

/* Starts at (0, 0, 5), looking at the origin. In either projection its 16x16 pixels span -1 to 1 of
 * the plane z = 0. Anti-aliasing, shadows and tone mapping are off. */
typedef struct {
    guint backend, traits;
    LqTestFolder folder;
    LqView view;
    LqRenderSettings settings;
    LqProject project;
    LqFrame *frame;
    LqRenderer *renderer;
    LqImage *image;    /* the last one drawn */
    guint image_count; /* so that a message can say which drawing failed */
} Fixture;

/* For Vulkan's raster profile, orthographic and with 16 bits. */
Fixture fixture_new(void);
/* The same, for the back end of that name. */
Fixture fixture_new_on(const char *name);
void fixture_clear(Fixture *fixture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

typedef void (*FixtureTest)(Fixture *fixture);
/* Adds a case for each back end and profile, both as 16-bit orthographic and as 8-bit perspective.
 */
void fixture_add_test(const char *name, FixtureTest test);
/* The same, for those whose names start with `prefix`, such as "cpu" or "cpu-raster". */
void fixture_add_test_on(const char *prefix, const char *name, FixtureTest test);
/* Adds a 16-bit orthographic case for each of those that have all the traits. */
void fixture_add_test_for(guint traits, const char *name, FixtureTest test);
/* Runs the tests, and closes the devices that they share. */
int fixture_run_tests(void);
/* The Vulkan device. Borrowed. */
LqDevice *fixture_get_device(void);

/* A glTF whose buffer view 0 is `data`. Takes over `members`, which are its other ones. */
void fixture_write_gltf(const Fixture *fixture, const char *name, const void *data, gsize size,
                        char *members);

/* A glTF square from -1 to 1 in x and y, facing +Z, whose first UVs have (0, 0) at the top left.
 * Texture n is the file "n.png". Each member is JSON without its braces, and may be NULL. */
typedef struct {
    const char *material;
    guint texture_count;
    const char *sampler;    /* by default nearest */
    const char *attributes; /* added; accessor 4 is the UVs mirrored, 5 is colours (0.5, 1, 0.25) */
    const char *primitive, *node, *root; /* added; accessor 1 is +Z at each corner */
} Square;

void fixture_write_square(const Fixture *fixture, const char *name, Square square);
void fixture_write_png(const Fixture *fixture, guint number, guint width, guint height,
                       const guint8 *rgba);
/* The panorama "sky.hdr": red where x is positive, green where y is, and blue where z is. */
void fixture_write_octants(const Fixture *fixture);

/* `environment` is an object's members, and `objects` a list's elements. The sequence has the
 * members `animation`, and one tick a frame. */
void fixture_load(Fixture *fixture, const char *environment, const char *objects,
                  const char *animation);
/* For the scene that is loaded. */
void fixture_make_renderer(Fixture *fixture);
/* Loads, and makes a new renderer. */
void fixture_open(Fixture *fixture, const char *environment, const char *objects,
                  const char *animation);
/* Opens, and draws. */
void fixture_show(Fixture *fixture, const char *environment, const char *objects,
                  const char *animation);
/* Opens a World of one square and of `lights`, which may be NULL, and draws it. */
void fixture_show_square(Fixture *fixture, Square square, const char *environment,
                         const char *lights);

void fixture_seek(Fixture *fixture, guint64 frame);
void fixture_look(Fixture *fixture, LqVec3 from, LqVec3 at);
void fixture_draw(Fixture *fixture);
/* For a pixel of the last image whose samples have a standard deviation of at most `deviation`. If
 * the back end traces paths, draws it again with many samples and returns three standard errors,
 * as slack for the assertions below. Otherwise returns 0. */
double fixture_refine(Fixture *fixture, guint x, guint y, double deviation);

/* Each allows for rounding to the image's bits and for the arithmetic before that. `slack` is any
 * further error, in linear light: noise, or an approximation that the test names. */
void fixture_assert_light(const Fixture *fixture, guint x, guint y, LqVec3 expected, double slack);
void fixture_assert_alpha(const Fixture *fixture, guint x, guint y, double expected, double slack);

typedef struct {
    LqVec3 origin, direction;
} PixelRay;

/* Through a point of the image, for a lens with no shift. It does not use the renderer's camera. */
PixelRay fixture_get_ray(const Fixture *fixture, double x, double y);

/* Of the last image: a channel's code, and a pixel's linear light. */
guint fixture_get_code(const Fixture *fixture, guint x, guint y, guint channel);
LqVec3 fixture_get_light(const Fixture *fixture, guint x, guint y);
/* The light at the pixel in which a point of the World lies. */
LqVec3 fixture_get_light_at(const Fixture *fixture, LqVec3 point);
/* Of the red light, in pixels; z is its sum. */
LqVec3 fixture_find_centroid(const Fixture *fixture);

gboolean images_equal(const LqImage *a, const LqImage *b);
double decode_srgb(double code);
LqVec3 grey(double value);
