/* Reads a fixture's last image, and compares it with expected values. */
#include "camera/camera.h"
#include "fixture.h"

guint fixture_get_code(const Fixture *fixture, guint x, guint y, guint channel) {
    const LqImage *image = fixture->image;
    g_assert_true(x < image->width && y < image->height);
    gsize index = 4 * ((gsize)y * image->width + x) + channel;
    return image->bits == 8 ? ((const guint8 *)image->pixels)[index]
                            : ((const guint16 *)image->pixels)[index];
}

LqVec3 fixture_get_light(const Fixture *fixture, guint x, guint y) {
    double full = (1 << fixture->image->bits) - 1;
    return (LqVec3){decode_srgb(fixture_get_code(fixture, x, y, 0) / full),
                    decode_srgb(fixture_get_code(fixture, x, y, 1) / full),
                    decode_srgb(fixture_get_code(fixture, x, y, 2) / full)};
}

LqVec3 fixture_get_light_at(const Fixture *fixture, LqVec3 point) {
    LqCamera camera = lq_camera_make(&fixture->view, fixture->image->width, fixture->image->height);
    LqVec3 pixel = lq_camera_project(&camera, point);
    g_assert_true(pixel.x >= 0 && pixel.y >= 0);
    return fixture_get_light(fixture, (guint)pixel.x, (guint)pixel.y);
}

LqVec3 fixture_find_centroid(const Fixture *fixture) {
    LqVec3 sum = {0};
    for (guint y = 0; y < fixture->image->height; y++)
        for (guint x = 0; x < fixture->image->width; x++) {
            double weight = fixture_get_light(fixture, x, y).x;
            sum = lq_vec3_add(sum, lq_vec3_scale((LqVec3){x + 0.5, y + 0.5, 1}, weight));
        }
    return (LqVec3){sum.x / sum.z, sum.y / sum.z, sum.z};
}

gboolean images_equal(const LqImage *a, const LqImage *b) {
    return a->width == b->width && a->height == b->height && a->bits == b->bits &&
           memcmp(a->pixels, b->pixels, a->height * lq_image_get_stride(a)) == 0;
}

double decode_srgb(double code) {
    return code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4);
}

LqVec3 grey(double value) {
    return (LqVec3){value, value, value};
}

static double encode_srgb(double light) {
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

/* Whether the channel's code is what some value within the tolerance rounds to. The arithmetic of
 * an 8-bit image may use 10-bit colours and binary16, each good for 1 part in 1000. That of a
 * 16-bit image is binary32, of which a highlight's cancellations leave 1 part in 10,000. */
static gboolean is_near(const Fixture *fixture, guint x, guint y, guint channel, double expected,
                        double slack) {
    double full = (1 << fixture->image->bits) - 1;
    double tolerance = slack + expected * (fixture->image->bits == 8 ? 3e-3 : 1e-4);
    double low = CLAMP(expected - tolerance, 0, 1), high = CLAMP(expected + tolerance, 0, 1);
    if (channel < 3) {
        low = encode_srgb(low);
        high = encode_srgb(high);
    }
    double code = fixture_get_code(fixture, x, y, channel);
    return round(low * full) <= code && code <= round(high * full);
}

void fixture_assert_light(const Fixture *fixture, guint x, guint y, LqVec3 expected, double slack) {
    LqVec3 found = fixture_get_light(fixture, x, y);
    if (!is_near(fixture, x, y, 0, expected.x, slack) ||
        !is_near(fixture, x, y, 1, expected.y, slack) ||
        !is_near(fixture, x, y, 2, expected.z, slack))
        g_error("Pixel (%u, %u) of image %u is (%g, %g, %g), not (%g, %g, %g) with a slack of %g",
                x, y, fixture->image_count, found.x, found.y, found.z, expected.x, expected.y,
                expected.z, slack);
}

void fixture_assert_alpha(const Fixture *fixture, guint x, guint y, double expected, double slack) {
    if (!is_near(fixture, x, y, 3, expected, slack))
        g_error("Pixel (%u, %u) of image %u has the alpha code %u, not %g with a slack of %g", x, y,
                fixture->image_count, fixture_get_code(fixture, x, y, 3), expected, slack);
}

PixelRay fixture_get_ray(const Fixture *fixture, double x, double y) {
    const LqView *view = &fixture->view;
    double height = fixture->settings.height;
    LqVec3 aside = {(x - fixture->settings.width / 2.0) / height, 0.5 - y / height, 0};
    PixelRay ray = {.direction = {0, 0, -1}};
    if (view->lens.projection == LQ_PROJECTION_ORTHOGRAPHIC)
        ray.origin = lq_vec3_scale(aside, view->lens.ortho_height);
    else
        ray.direction =
            lq_vec3_add(ray.direction, lq_vec3_scale(aside, 2 * tan(view->lens.fov_y / 2)));
    return (PixelRay){lq_vec3_add(view->translation, lq_quat_rotate(view->rotation, ray.origin)),
                      lq_quat_rotate(view->rotation, lq_vec3_normalize(ray.direction))};
}
