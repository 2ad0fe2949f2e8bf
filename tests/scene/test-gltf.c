/* A glTF's nodes, cameras, lights, materials and images. */
#include "model.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/encode.h>

static void test_scenes(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene =
        model_load(&model, "'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [2]}], 'nodes': "
                           "[{'name': 'A'}, {'name': 'Leaf'}, {'name': 'B', 'children': [1]}]");
    g_assert_cmpstr(scene->world->nodes.items[0].name, ==, "B");
    g_assert_cmpuint(scene->world->nodes.items[1].index, ==, 1);
    g_assert_cmpuint(scene->world->nodes.items[1].parent, ==, 0);
    g_autoptr(GBytes) bytes = lq_source_read(model.source, model.path, G_MAXSIZE, NULL);
    g_autofree char *sha256 = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    g_assert_cmpstr(scene->world->models.items[0].sha256, ==, sha256);

    scene = model_try_world(&model, "'objects': [{'id': 'a', 'model': 'model.gltf', 'scene': 0}]");
    g_assert_cmpstr(scene->world->nodes.items[1].name, ==, "A");
    model_try_world(&model, "'objects': [{'id': 'a', 'model': 'model.gltf', 'scene': 2}]");
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_REFERENCE, "no scene 2");
    model_assert_refused(&model, "'nodes': [{'children': [1]}, {'children': [0]}]",
                         LQ_PROBLEM_CYCLE, "nodes[0]");
    model_assert_refused(&model, "'nodes': [{'children': [2]}, {'children': [2]}, {}]",
                         LQ_PROBLEM_CONFLICT, "nodes[2]");
}

static void test_matrices(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene =
        model_load(&model, "'nodes': [{'matrix': [0, 2, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1]},"
                           "{'matrix': [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}]");
    const LqNodeState *nodes = lq_frame_get_nodes(model.frame);
    g_assert_null(scene->world->nodes.items[0].matrix);
    lq_assert_vec3(lq_mat4_transform_point(&nodes[0].world, (LqVec3){1, 3, 0}), (LqVec3){7, 7, 6},
                   1e-12);
    lq_assert_vec3(lq_mat4_transform_point(&nodes[1].world, (LqVec3){0, 1, 0}), (LqVec3){1, 1, 0},
                   0);
}

static void test_extensions(void) {
    g_auto(Model) model = model_new();
    model_write(&model, "model.gltf", "'extensionsUsed': ['KHR_materials_unlit', 'ACME_fur']");
    g_assert_nonnull(model_try(&model));
    lq_assert_problem(model.problems, LQ_PROBLEM_UNSUPPORTED, "ACME_fur");
    g_assert_cmpuint(lq_problems_count(model.problems), ==, 1);
    model_assert_refused(&model, "'extensionsRequired': ['ACME_fur']", LQ_PROBLEM_UNSUPPORTED,
                         "ACME_fur");
    g_assert_cmpint(lq_problems_get_code(model.problems), ==, LQ_ERROR_UNSUPPORTED);
}

/* A vertical angle needs no conversion: pi/3 over 1080 pixels is 540 / tan(pi/6) at any width. */
static void test_cameras(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = model_load(
        &model,
        "'nodes': [{'camera': 0}, {'camera': 1}, {'camera': 2}], 'cameras': ["
        "{'type': 'perspective', 'perspective': {'yfov': 1.0471975511965976, 'znear': 0.1,"
        "'zfar': 100, 'aspectRatio': 3}},"
        "{'type': 'perspective', 'perspective': {'yfov': 0.399596, 'znear': 0.5}},"
        "{'type': 'orthographic', 'orthographic': {'xmag': 9, 'ymag': 2, 'znear': 0, 'zfar': 5}}]");
    const LqLens *wide = scene->world->nodes.items[0].lens;
    g_assert_cmpfloat_with_epsilon(lq_lens_get_intrinsics(wide, 1920, 1080).focal, 935.3074, 1e-4);
    g_assert_cmpfloat_with_epsilon(lq_lens_get_intrinsics(wide, 500, 1080).focal, 935.3074, 1e-4);
    g_assert_cmpfloat_with_epsilon(lq_fov_convert(wide->fov_y, 16.0 / 9) * 180 / G_PI, 91.4928,
                                   1e-4);
    g_assert_true(wide->near == 0.1 && wide->far == 100);
    const LqLens *endless = scene->world->nodes.items[1].lens;
    g_assert_cmpfloat_with_epsilon(lq_fov_convert(endless->fov_y, 16.0 / 9) * 180 / G_PI, 39.5978,
                                   1e-3);
    g_assert_true(isfinite(endless->far) && endless->far > 1e8);
    const LqLens *flat = scene->world->nodes.items[2].lens;
    g_assert_true(flat->projection == LQ_PROJECTION_ORTHOGRAPHIC && flat->ortho_height == 4);
    g_assert_true(flat->near > 0 && flat->near < 1e-6);
}

static void test_lights(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = model_load(
        &model, "'nodes': [{'extensions': {'KHR_lights_punctual': {'light': 0}}}], 'extensions':"
                "{'KHR_lights_punctual': {'lights': [{'type': 'spot', 'color': [1, 0.5, 0],"
                "'intensity': 40, 'range': 7, 'spot': {'innerConeAngle': 0.25}}]}}");
    const LqLight *light = scene->world->nodes.items[0].light;
    g_assert_false(scene->has_studio_light);
    g_assert_true(light->type == LQ_LIGHT_SPOT && light->intensity == 40 && light->range == 7);
    g_assert_true(light->inner_cone == 0.25 && light->outer_cone == G_PI / 4);
    lq_assert_vec3(light->color, (LqVec3){1, 0.5, 0}, 0);
}

/* A triangle with two sets of coordinates, and one texture. */
static char *describe(Model *model, const char *material, const char *texture, const char *uri) {
    if (model->accessors->len == 0) {
        model_add_triangle(model);
        FLOATS(model, 2, 0, 0, 1, 0, 0, 1);
        FLOATS(model, 2, 7, 7, 8, 7, 7, 8);
        model_add_png(model, "a.png");
    }
    return g_strdup_printf(
        ONE_PRIMITIVE("'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_3': 2}, "
                      "'material': 0") ", 'materials': [{%s}], 'textures': [{%s}], 'images': "
                                       "[{'uri': '%s'}, {'uri': 'unused.png'}],"
                                       "'samplers': [{'magFilter': 9728, 'minFilter': 9985, "
                                       "'wrapS': 33071, 'wrapT': 33648}]",
        material, texture, uri);
}

static const LqMaterial *load_material(Model *model, const char *material) {
    g_autofree char *members = describe(model, material, "'source': 0, 'sampler': 0", "a.png");
    return model_load(model, members)->materials.items;
}

static void test_materials(void) {
    g_auto(Model) model = model_new();
    const LqMaterial *material = load_material(
        &model,
        "'pbrMetallicRoughness': {'baseColorFactor': [0.1, 0.2, 0.3, 0.4], 'roughnessFactor': 0.5},"
        "'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true, 'emissiveFactor': [0, 1, "
        "0],"
        "'occlusionTexture': {'index': 0, 'strength': 0.75}, 'extensions': {"
        "'KHR_materials_emissive_strength': {'emissiveStrength': 8}, 'KHR_materials_ior': {'ior': "
        "2},"
        "'KHR_materials_specular': {'specularFactor': 0.6, 'specularColorFactor': [2, 1, 0]},"
        "'KHR_materials_clearcoat': {'clearcoatFactor': 0.7, 'clearcoatRoughnessFactor': 0.8,"
        "'clearcoatNormalTexture': {'index': 0, 'scale': 3}},"
        "'KHR_materials_sheen': {'sheenColorFactor': [0, 0, 1], 'sheenRoughnessFactor': 0.9},"
        "'KHR_materials_transmission': {'transmissionFactor': 0.125}}");
    lq_assert_vec3(material->factors.base_color, (LqVec3){0.1, 0.2, 0.3}, 0);
    g_assert_true(material->factors.opacity == 0.4 && material->factors.metallic == 1);
    g_assert_true(material->alpha_mode == LQ_ALPHA_MASK && material->alpha_cutoff == 0.25);
    g_assert_true(material->double_sided && material->occlusion_strength == 0.75);
    g_assert_true(material->factors.emissive.y == 1 && material->emissive_strength == 8);
    g_assert_true(material->ior == 2 && material->specular == 0.6 &&
                  material->specular_color.x == 2);
    g_assert_true(material->clearcoat == 0.7 && material->clearcoat_roughness == 0.8);
    g_assert_true(material->sheen_color.z == 1 && material->sheen_roughness == 0.9);
    g_assert_true(material->transmission == 0.125 && material->clearcoat_normal_scale == 3);
    g_assert_nonnull(get_primitive(model.project.scene, 0)->tangents);
    g_assert_cmpuint(model.project.scene->images.count, ==, 1);

    material = load_material(&model, "'extensions': {'KHR_materials_pbrSpecularGlossiness': {"
                                     "'diffuseFactor': [1, 0, 0, 1], 'glossinessFactor': 0.75}}");
    g_assert_true(material->specular_glossiness && material->factors.roughness == 0.25);
    lq_assert_vec3(material->factors.base_color, (LqVec3){1, 0, 0}, 0);
    g_assert_true(load_material(&model, "'extensions': {'KHR_materials_unlit': {}}")->unlit);
}

/* The extension's own example, which must land on the lower left quarter of the image. */
static void test_texture_transform(void) {
    g_auto(Model) model = model_new();
    const LqTexture *texture =
        &load_material(&model,
                       "'emissiveTexture': {'index': 0, 'extensions': {'KHR_texture_transform':"
                       "{'offset': [0, 1], 'rotation': 1.57079632679, 'scale': [0.5, 0.5],"
                       "'texCoord': 3}}}")
             ->textures[LQ_TEXTURE_EMISSIVE];
    lq_assert_vec3(get_vec3(texture->transform[0], 0, 3), (LqVec3){0, 0.5, 0}, 1e-7);
    lq_assert_vec3(get_vec3(texture->transform[1], 0, 3), (LqVec3){-0.5, 0, 1}, 1e-7);
    g_assert_cmpfloat(get_primitive(model.project.scene, 0)->uvs[texture->uv_set][0], ==, 7);
    LqSampler sampler = {LQ_WRAP_CLAMP, LQ_WRAP_MIRROR, LQ_FILTER_NEAREST, LQ_FILTER_LINEAR,
                         LQ_FILTER_NEAREST};
    g_assert_cmpmem(&texture->sampler, sizeof sampler, &sampler, sizeof sampler);
}

static const LqScene *try_image(Model *model, const char *texture, const char *uri) {
    g_autofree char *members = describe(model, "'emissiveTexture': {'index': 0}", texture, uri);
    model_write(model, "model.gltf", members);
    return model_try(model);
}

static void assert_last_pixel(const LqScene *scene, const guint8 expected[4], double tolerance) {
    g_assert_nonnull(scene);
    g_autoptr(LqImage) image = lq_texture_image_decode(scene->images.items, NULL);
    const guint8 *last = (guint8 *)image->pixels + lq_image_get_stride(image) * image->height - 4;
    for (int i = 0; i < 4; i++)
        g_assert_cmpfloat(abs(last[i] - expected[i]), <=, tolerance);
    g_assert_cmpint(image->has_alpha, ==, expected[3] < 255);
}

static void test_uris(void) {
    g_auto(Model) model = model_new();
    model_add_png(&model, "é 100%.png");
    const char *const uris[] = {"%C3%A9%20100%25.png", "é 100%.png", "x\\\\..\\\\é 100%25.png"};
    for (gsize i = 0; i < G_N_ELEMENTS(uris); i++)
        assert_last_pixel(try_image(&model, "'source': 0", uris[i]), (guint8[]){0, 0, 255, 128}, 0);
    g_assert_null(try_image(&model, "'source': 0", "gone.png"));
    lq_assert_problem(model.problems, LQ_PROBLEM_UNREADABLE, "gone.png");
    g_assert_null(try_image(&model, "'source': 0", "scheme://elsewhere/a.png"));
    lq_assert_problem(model.problems, LQ_PROBLEM_UNSUPPORTED, "relative path");
    g_assert_null(try_image(&model, "'source': 0", "data:image/png;base64,AAAA"));
    lq_assert_problem(model.problems, LQ_PROBLEM_SYNTAX, "not a PNG");
}

static void check_codec(Model *model, const char *texture, const guint8 *bytes, gsize size,
                        const guint8 pixel[4]) {
    model_add_file(model, "picture", bytes, size);
    assert_last_pixel(try_image(model, texture, "picture"), pixel, 2);
    g_assert_true(lq_scene_check_textures(model->project.scene, NULL, model->problems));
    model_add_file(model, "picture", bytes, size - 20);
    const LqScene *cut_short = try_image(model, texture, "picture");
    g_assert_false(lq_scene_check_textures(cut_short, NULL, model->problems));
    lq_assert_problem(model->problems, LQ_PROBLEM_SYNTAX, "picture: damaged");
}

static void test_codecs(void) {
    g_auto(Model) model = model_new();
    guint8 pixels[64 * 64][4];
    for (gsize i = 0; i < G_N_ELEMENTS(pixels); i++)
        memcpy(pixels[i], (guint8[]){i < 2048 ? i * 7 : 200, 100, 50, 255}, 4);
    guint8 *bytes = NULL;
    gsize size = WebPEncodeLosslessRGBA(pixels[0], 64, 64, 64 * 4, &bytes);
    check_codec(&model, "'source': 1, 'extensions': {'EXT_texture_webp': {'source': 0}}", bytes,
                size, pixels[4095]);
    g_clear_pointer(&bytes, WebPFree);

    tjhandle encoder = tjInitCompress();
    g_assert_cmpint(
        tjCompress2(encoder, pixels[0], 64, 0, 64, TJPF_RGBA, &bytes, &size, TJSAMP_444, 100, 0),
        ==, 0);
    check_codec(&model, "'source': 0", bytes, size, pixels[4095]);
    tjFree(bytes);
    tjDestroy(encoder);

    g_autofree char *path = g_build_filename(model.folder.path, "a.png", NULL);
    g_autoptr(GBytes) png = lq_source_read(model.source, path, G_MAXSIZE, NULL);
    check_codec(&model, "'source': 0", g_bytes_get_data(png, NULL), g_bytes_get_size(png),
                (guint8[]){0, 0, 255, 128});
}

#define ANISOTROPIC(members)                                                                       \
    "'images': [{'uri': 'grain.png'}], 'textures': [{'source': 0}], 'materials': [{'extensions': " \
    "{'KHR_materials_anisotropy': {'anisotropyStrength': 1" members                                \
    "}}}], " ONE_PRIMITIVE("'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0")

/* U runs along +Y. */
static void add_turned_triangle(Model *model) {
    model_add_triangle(model);
    FLOATS(model, 2, 0, 0, 0, 1, 1, 0);
}

static void test_anisotropy_gets_tangents(void) {
    g_auto(Model) model = model_new();
    add_turned_triangle(&model);
    const LqScene *scene = model_load(&model, ANISOTROPIC(""));
    lq_assert_vec3(get_vec3(get_primitive(scene, 0)->tangents, 0, 4), (LqVec3){0, 1, 0}, 1e-6);
}

static GBytes *read_as_old_run(gpointer files, const char *path, gsize limit, GError **error) {
    if (!g_str_has_suffix(path, ".png"))
        return lq_source_read(files, path, limit, error);
    lq_fail(error, LQ_ERROR_UNSUPPORTED, "not frozen");
    return NULL;
}

/* The first release did not read this texture, so its runs have no copy of it. */
static void test_texture_that_a_run_lacks(void) {
    g_auto(Model) model = model_new();
    add_turned_triangle(&model);
    model_assert_refused(&model, ANISOTROPIC(", 'anisotropyTexture': {'index': 0}"),
                         LQ_PROBLEM_UNREADABLE, "grain.png");
    model.source = lq_source_new(read_as_old_run, model.source, (GDestroyNotify)lq_source_unref);
    g_assert_nonnull(model_try(&model));
    lq_assert_problem(model.problems, LQ_PROBLEM_UNREADABLE, "not frozen");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gltf/scenes", test_scenes);
    g_test_add_func("/gltf/matrices", test_matrices);
    g_test_add_func("/gltf/extensions", test_extensions);
    g_test_add_func("/gltf/cameras", test_cameras);
    g_test_add_func("/gltf/lights", test_lights);
    g_test_add_func("/gltf/materials", test_materials);
    g_test_add_func("/gltf/texture-transform", test_texture_transform);
    g_test_add_func("/gltf/uris", test_uris);
    g_test_add_func("/gltf/codecs", test_codecs);
    g_test_add_func("/gltf/anisotropy-gets-tangents", test_anisotropy_gets_tangents);
    g_test_add_func("/gltf/texture-that-a-run-lacks", test_texture_that_a_run_lacks);
    return g_test_run();
}
