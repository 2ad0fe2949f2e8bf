/* KHR_materials_variants, chosen by the object that places a model. */
#include "call.h"
#include "model.h"

#define COLOR(rgb) "{'pbrMetallicRoughness': {'baseColorFactor': [" rgb ", 1]}}"

/* The upper is red by default, green in "beach", and textured through TEXCOORD_1 in the other two.
 * The sole is always red. */
static void write_shoe(Model *model) {
    model_add_triangle(model);
    FLOATS(model, 2, 0.25F, 0, 1, 0, 0, 1);
    model_write(
        model, "shoe.gltf",
        "'extensionsUsed': ['KHR_materials_variants'], 'extensions': {'KHR_materials_variants': "
        "{'variants': [{'name': 'beach'}, {'name': 'street'}, {'name': 'beach'}]}},"
        "'images': [{'uri': 'street.png'}], 'textures': [{'source': 0}], 'materials': [" COLOR(
            "1, 0, 0") "," COLOR("0, 1, 0") ", {'emissiveTexture': {'index': 0, 'texCoord': 1}}],"
                                            "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': "
                                            "[{'attributes': {'POSITION': 0, "
                                            "'TEXCOORD_1': 1}, 'material': 0, 'extensions': "
                                            "{'KHR_materials_variants': {'mappings': ["
                                            "{'material': 1, 'variants': [0]}, {'material': 2, "
                                            "'variants': [2, 1]}]}}},"
                                            "{'attributes': {'POSITION': 0}, 'material': 0}]}]");
}

static void assert_color(const LqScene *scene, guint drawable, guint primitive, LqVec3 color) {
    const LqMesh *mesh = &scene->meshes.items[scene->drawables.items[drawable].mesh];
    const LqMaterial *material =
        &scene->materials.items[mesh->primitives.items[primitive].material];
    lq_assert_vec3(material->factors.base_color, color, 0);
}

#define SHOE(id, variant) "{'id': '" id "', 'model': 'shoe.gltf', 'variant': '" variant "'}"

static void test_placements_differ(void) {
    g_auto(Model) model = model_new();
    write_shoe(&model);
    /* The texture of a variant that is not chosen need not exist. */
    const LqScene *scene =
        model_try_world(&model, "'objects': [{'id': 'a', 'model': 'shoe.gltf'}," SHOE(
                                    "b", "beach") "," SHOE("c", "beach") "]");
    lq_assert_no_problems(model.problems);
    assert_color(scene, 0, 0, (LqVec3){1, 0, 0});
    assert_color(scene, 1, 0, (LqVec3){0, 1, 0});
    assert_color(scene, 1, 1, (LqVec3){1, 0, 0});
    g_assert_cmpuint(scene->drawables.items[1].mesh, ==, scene->drawables.items[2].mesh);
    g_assert_cmpstr(lq_scene_get_variants(scene, 0).items[1], ==, "street");

    model_add_png(&model, "street.png");
    scene =
        model_try_world(&model, "'objects': [" SHOE("a", "street") "," SHOE("b", "beach#2") "]");
    lq_assert_no_problems(model.problems);
    for (guint i = 0; i < 2; i++) {
        assert_color(scene, i, 0, (LqVec3){1, 1, 1});
        g_assert_cmpfloat(get_primitive(scene, i)->uvs[0][0], ==, 0.25F);
    }
}

static void test_refusals(void) {
    g_auto(Model) model = model_new();
    write_shoe(&model);
    g_assert_null(model_try_world(&model, "'objects': [" SHOE("a", "night") "]"));
    lq_assert_problem(
        model.problems, LQ_PROBLEM_BAD_REFERENCE,
        "objects[\"a\"].variant: the model has no material variant \"night\". Use one "
        "of: \"beach\", \"street\", \"beach#2\"");
    g_assert_null(model_try_world(&model, "'objects': [{'id': 'a', 'variant': 'beach'}]"));
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_VALUE, "only an object with");
    model_write(&model, "shoe.gltf", "'nodes': [{}]");
    g_assert_null(model_try_world(&model, "'objects': [" SHOE("a", "beach") "]"));
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_REFERENCE, "no variants");
}

static void test_new(void) {
    g_auto(Model) model = model_new();
    write_shoe(&model);
    const LqTestFolder *folder = &model.folder;
    lq_assert_call(folder, 2, "shoe.gltf: the model has no",
                   "new shoe.gltf -o a.luseq.json --variant night");
    g_assert_false(lq_test_folder_has(folder, "a.world.json"));
    lq_assert_call(folder, 0, "a.world.json", "new shoe.gltf -o a.luseq.json --variant beach");
    lq_assert_call(folder, 0, "a-2.world.json",
                   "new shoe.gltf -o a.luseq.json --variant beach --force");
    lq_assert_call(folder, 2, "goes with a model",
                   "new a.world.json -o b.luseq.json --variant beach");

    g_autofree char *path = g_build_filename(folder->path, "a.luseq.json", NULL);
    g_assert_true(lq_project_load(&model.project, model.source, path, NULL, NULL, model.problems));
    assert_color(model.project.scene, 0, 0, (LqVec3){0, 1, 0});
    g_assert_cmpstr(model.project.scene->file->objects.items[0].model, ==, "shoe.gltf");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/variants/placements-differ", test_placements_differ);
    g_test_add_func("/variants/refusals", test_refusals);
    g_test_add_func("/variants/new", test_new);
    return g_test_run();
}
