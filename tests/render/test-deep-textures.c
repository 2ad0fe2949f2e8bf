/* Textures of 16 bits, on every back end. Rounding them to 8 would fail each test. */
#include "fixture.h"

#include <png.h>

#define UNLIT "'extensions':{'KHR_materials_unlit':{}}"
#define TEXTURED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},"
/* Vulkan keeps colours as 16 bits of light. */
#define STORAGE_ERROR 0x1p-16

static guint16 between(guint code) {
    return (guint16)(257 * code + 128);
}

static double decode(guint16 code) {
    return decode_srgb(code / 65535.0);
}

/* libpng's simple interface would take the colours to be multiplied by alpha. */
static void write_png(const Fixture *fixture, guint side, guint16 (*texels)[4]) {
    g_autofree char *path = g_build_filename(fixture->folder.path, "0.png", NULL);
    FILE *file = fopen(path, "wb");
    g_assert_nonnull(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, side, side, 16, PNG_COLOR_TYPE_RGBA, 0, 0, 0);
    png_write_info(png, info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    for (gsize y = 0; y < side; y++)
        png_write_row(png, (png_const_bytep)texels[y * side]);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    g_assert_cmpint(fclose(file), ==, 0);
}

static void test_colors(Fixture *fixture) {
    guint16 ramp[256][4];
    for (guint i = 0; i < 256; i++)
        memcpy(ramp[i], (guint16[]){between(i % 255), 30000 + i, 65535 - 7 * i, 65535}, 8);
    write_png(fixture, 16, ramp);
    fixture_show_square(fixture, (Square){TEXTURED UNLIT, 1}, "", NULL);
    for (guint i = 0; i < 256; i++)
        fixture_assert_light(fixture, i % 16, i / 16,
                             (LqVec3){decode(ramp[i][0]), decode(ramp[i][1]), decode(ramp[i][2])},
                             STORAGE_ERROR);
}

/* A chequer that is eight times as fine as the pixels shows the mean of its light. */
static void test_mipmaps(Fixture *fixture) {
    enum { SIDE = 128 };
    g_autofree void *memory = g_new(guint16, (gsize)4 * SIDE * SIDE);
    guint16(*texels)[4] = memory;
    for (guint i = 0; i < SIDE * SIDE; i++) {
        guint16 code = between((i + i / SIDE) % 2 ? 200 : 60);
        memcpy(texels[i], (guint16[]){code, code, code, 65535}, 8);
    }
    write_png(fixture, SIDE, texels);
    fixture_show_square(fixture, (Square){TEXTURED UNLIT, 1, "'minFilter':9987"}, "", NULL);
    fixture_assert_light(fixture, 8, 8, grey((decode(between(200)) + decode(between(60))) / 2),
                         STORAGE_ERROR);
}

/* The alphas on both sides of the cut-off have one code of 8 bits. */
static void test_alpha(Fixture *fixture) {
    guint16 texels[4][4];
    for (guint i = 0; i < 4; i++)
        memcpy(texels[i], (guint16[]){65535, 65535, 65535, i % 2 ? 32950 : 32850}, 8);
    write_png(fixture, 2, texels);
    fixture_show_square(fixture,
                        (Square){TEXTURED "'alphaMode':'MASK','alphaCutoff':0.502," UNLIT, 1},
                        "'background':[0,0,0]", NULL);
    fixture_assert_light(fixture, 3, 3, grey(0), 0);
    fixture_assert_light(fixture, 12, 3, grey(1), 0);
}

/* Light grazes the square, so that its brightness follows the normal's x. */
static void test_normals(Fixture *fixture) {
    guint16 texel[4] = {between(160), 32768, 64000, 65535};
    write_png(fixture, 1, &texel);
    fixture_show_square(fixture, (Square){"'normalTexture':{'index':0}," LAMBERT("1,1,1"), 1}, "",
                        "{'id':'#1','rotation':[0,0.6,0,0.8],'light':{'type':'directional'}}");
    LqVec3 normal = lq_vec3_normalize(
        (LqVec3){texel[0] / 32767.5 - 1, texel[1] / 32767.5 - 1, texel[2] / 32767.5 - 1});
    fixture_assert_light(fixture, 8, 8, grey(lq_vec3_dot(normal, (LqVec3){0.96, 0, 0.28}) / G_PI),
                         0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/deep-textures/colors", test_colors);
    fixture_add_test("/deep-textures/mipmaps", test_mipmaps);
    fixture_add_test("/deep-textures/alpha", test_alpha);
    fixture_add_test("/deep-textures/normals", test_normals);
    return fixture_run_tests();
}
