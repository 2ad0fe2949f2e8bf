/* The CPU device's bytes depend neither on the number of threads nor on the width of its vectors.
 */
#include "trace/models.h"

#define TEXTURED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicFactor':0.3}"
#define TRANSMITS EXTENSION("transmission", "'transmissionFactor':1")
#define CLEARCOAT EXTENSION("clearcoat", "'clearcoatFactor':1,'clearcoatRoughnessFactor':0.2")
#define SHEEN EXTENSION("sheen", "'sheenColorFactor':[1,0.5,0],'sheenRoughnessFactor':0.5")
#define FINISHES                                                                                   \
    EXTENSION("volume",                                                                            \
              "'thicknessFactor':1,'attenuationColor':[1,0.5,0.7],'attenuationDistance':2")        \
    "," EXTENSION("iridescence",                                                                   \
                  "'iridescenceFactor':1") "," EXTENSION("anisotropy", "'anisotropyStrength':0.5")
#define TEXTURE_SIZE 32

static const char objects[] =
    "{'id':'sun','rotation':[-0.3648,0.4409,0.2034,0.7945],'light':{'type':'directional'}},"
    "{'id':'lamp','translation':[-1,1,2],'light':{'type':'point','intensity':5,'range':6}},"
    "{'id':'spot','translation':[0.5,0,3],'light':{'type':'spot','intensity':20}},"
    "{'id':'floor','model':'0.gltf','translation':[0,-1,0],'scale':[9,9,1],"
    "'rotation':[-0.6,0,0,0.8]},"
    "{'id':'mask','model':'1.gltf','translation':[-0.6,0.2,0.4],'rotation':[0.1,0.3,0.3,0.9]},"
    "{'id':'veil','model':'2.gltf','translation':[0.5,0,0.6],'rotation':[0,-0.28,0,0.96]},"
    "{'id':'glass','model':'3.gltf','translation':[0.2,-0.2,1.2],'scale':[0.6,0.5,1]},"
    "{'id':'ball','shape':'sphere','translation':[-1,-0.4,1.2]},"
    "{'id':'points','model':'points.gltf'},{'id':'lines','model':'lines.gltf'}";

static void write_scene(const Fixture *fixture) {
    const char *materials[] = {
        TEXTURED
        ",'normalTexture':{'index':0,'scale':0.3},'occlusionTexture':{'index':0}" EXTENSIONS(
            CLEARCOAT "," SHEEN),
        TEXTURED ",'alphaMode':'MASK'",
        TEXTURED ",'alphaMode':'BLEND','emissiveFactor':[0.1,0,0.2]",
        PBR("0.8,1,0.9", "0", "0.6") EXTENSIONS(TRANSMITS "," FINISHES),
    };
    guint8 texels[TEXTURE_SIZE * TEXTURE_SIZE * 4];
    float vertices[40][3];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; i < sizeof texels; i++)
        texels[i] = (guint8)g_rand_int(random);
    for (guint i = 0; i < 3 * G_N_ELEMENTS(vertices); i++)
        vertices[i / 3][i % 3] = (float)g_rand_double_range(random, -2, 2);
    fixture_write_png(fixture, 0, TEXTURE_SIZE, TEXTURE_SIZE, texels);
    fixture_write_octants(fixture);
    for (guint i = 0; i < G_N_ELEMENTS(materials); i++) {
        g_autofree char *name = g_strdup_printf("%u.gltf", i);
        fixture_write_square(fixture, name,
                             (Square){materials[i], 1, "'magFilter':9729,'minFilter':9987"});
    }
    models_write_vertices(fixture, "points.gltf", 0, vertices[0], 40, UNLIT);
    models_write_vertices(fixture, "lines.gltf", 1, vertices[0], 16, UNLIT);
}

/* With a new renderer. The caller frees the image. */
static LqImage *draw_with(Fixture *fixture, const char *threads, const char *simd) {
    g_setenv("LUSEQ_THREADS", threads, TRUE);
    g_setenv("LUSEQ_SIMD", simd, TRUE);
    fixture_show(fixture, "'panorama':'sky.hdr','ambient':[0.05,0.05,0.1]", objects, NULL);
    return g_steal_pointer(&fixture->image);
}

static void assert_same_bytes(Fixture *fixture) {
    g_autoptr(LqImage) threaded = draw_with(fixture, "5", "");
    g_autoptr(LqImage) alone = draw_with(fixture, "1", "");
    g_autoptr(LqImage) baseline = draw_with(fixture, "3", "baseline");
    g_autoptr(LqImage) avx2 = draw_with(fixture, "2", "avx2");
    g_assert_true(images_equal(alone, threaded));
    g_assert_true(images_equal(avx2, threaded));
    g_assert_true(images_equal(baseline, threaded));
}

static void test_same_bytes(Fixture *fixture) {
    LqRenderSettings *settings = &fixture->settings;
    write_scene(fixture);
    settings->width = 203;
    settings->height = 141;
    settings->shadows = TRUE;
    settings->tone_map = LQ_TONE_MAP_NEUTRAL;
    fixture->view.lens.ortho_height = 3;
    fixture->view.lens.fov_y = 0.7;
    for (guint i = 0; i < 4; i++) {
        settings->antialias = (i & 1) != 0;
        settings->transparent = (i & 2) != 0;
        assert_same_bytes(fixture);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test_on("cpu", "/repeatability/same-bytes", test_same_bytes);
    return fixture_run_tests();
}
