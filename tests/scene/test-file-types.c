/* Files that Luseq does not read are named for what they are. The first bytes are those that each
 * format's specification gives. */
#include "call.h"
#include "model.h"

#include <stdio.h>

#define BYTES(text) text, sizeof(text) - 1
#define ZIP "PK\3\4\x0a\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x09\0\0\0"
#define KTX2 "\xabKTX 20\xbb\r\n\x1a\n"
#define WAVE "RIFF\x24\0\0\0WAVEfmt "

typedef struct {
    const char *name, *data;
    gsize size;
    const char *words, *repair;
} Sample;

static const Sample models[] = {
    {"a.usda", BYTES("#usda 1.0\n"), "a USD scene", "Blender"},
    {"a.usd", BYTES("PXR-USDC\0\x08"), "a USD scene", "Blender"},
    {"A.USDZ", BYTES(ZIP "card.usdc"), "a USD scene", "Blender"},
    {"usdz.glb", BYTES(ZIP "card.usda"), "a USD scene", "Blender"},
    {"plain", BYTES("BLENDER-v304"), "a Blender file", "Export"},
    {"gzip.blend", BYTES("\x1f\x8b\x08\0"), "a Blender file", "Export"},
    {"zstd.blend", BYTES("\x28\xb5\x2f\xfd"), "a Blender file", "Export"},
    {"a.abc", BYTES("Ogawa\xff"), "an Alembic cache", "Blender"},
    {"studio", BYTES("MM\x10\0\0\0\2\0\x0a\0\0\0"), "a 3DS model", "assimp export"},
    {"a.3mf", BYTES(ZIP "_rels/.re"), "a 3MF model", "assimp export"},
    {"a.p21", BYTES("ISO-10303-21;\n"), "a STEP file", "FreeCAD"},
    {"a.ifc", BYTES("ISO-10303-21;\n"), "an IFC building", "IfcConvert"},
    {"sketch", BYTES("\xff\xfe\xff\x0eS\0k\0e\0t\0c\0h\0"), "a SketchUp model", "COLLADA."},
    {"a.max", BYTES("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0"), "a 3ds Max scene", "that program"},
};

static const Sample others[] = {
    {"a.zip", BYTES(ZIP "scene.bin"), "an archive, not", "Unpack"},
    {"zip.glb", BYTES(ZIP "scene.bin"), "an archive, not", "Unpack"},
    {"a.glb.gz", BYTES("\x1f\x8b\x08\0"), "an archive, not", "Unpack"},
    {"lfs.glb", BYTES("version https://git-lfs.github.com/spec/v1\n"), "LFS pointer", "lfs pull"},
    {"page.gltf", BYTES("\n\n<!DOCTYPE html>\n"), "a web page, not", "raw file"},
    {"a.wav", BYTES(WAVE), "a sound, not", "--sound"},
    {"sound.txt", BYTES(WAVE), "a sound, not", "--sound"},
    {"a.mp3", BYTES("\xff\xfb\x90\0"), "a sound, not", "--sound"},
    {"song.bin", BYTES("\0\0\0 ftypM4A "), "a sound, not", "--sound"},
    {"film.bin", BYTES("\0\0\0 ftypisom"), "a video, not", ""},
    {"a.png", BYTES("\x89PNG\r\n"), "a picture, not", ""},
    {"a.xlsx", BYTES(ZIP "[Content_"), "a spreadsheet, not", ""},
};

/* Wherever a file can be given. */
static void assert_named(Model *model, const Sample *sample, int status) {
    static const char *const commands[] = {"new -o b.json", "check", "import a.json",
                                           "import a.json --format tum", "check a.json --world"};
    model_add_file(model, sample->name, sample->data, sample->size);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_auto(LqCall) call = lq_call(&model->folder, "%s %s", commands[i], sample->name);
        lq_assert_ended(&call, status, sample->words);
        lq_assert_ended(&call, status, sample->repair);
    }
    g_autofree char *placed =
        g_strdup_printf("'objects': [{'id': 'a', 'model': '%s'}]", sample->name);
    g_assert_null(model_try_world(model, placed));
    lq_assert_problem(model->problems, status == 3 ? LQ_PROBLEM_UNSUPPORTED : LQ_PROBLEM_VERSION,
                      sample->words);
}

static void test_unread_files(void) {
    g_auto(Model) model = model_new();
    model_write(&model, "empty.glb", "'nodes': [{}]");
    lq_assert_call(&model.folder, 0, "", "new empty.glb -o a.json");
    for (gsize i = 0; i < G_N_ELEMENTS(models); i++)
        assert_named(&model, &models[i], 3);
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        assert_named(&model, &others[i], 2);
    lq_assert_call(&model.folder, 3, "glTF, OBJ, FBX, PLY, STL and COLLADA",
                   "new a.usda -o b.json");
    lq_assert_call(&model.folder, 2, "COLMAP can find", "import a.json film.bin");
    lq_assert_call(&model.folder, 2, "a model, not a sequence. `luseq new`", "check empty.glb");
}

static void test_content_wins(void) {
    g_auto(Model) model = model_new();
    model_write(&model, "empty.glb", "'nodes': [{}]");
    g_autofree char *renamed = g_build_filename(model.folder.path, "empty.zip", NULL);
    g_assert_cmpint(rename(model.path, renamed), ==, 0);
    lq_assert_call(&model.folder, 0, "", "new empty.zip -o take.max");
    lq_assert_call(&model.folder, 0, "", "check take.max");
}

static void test_gltf_1(void) {
    g_auto(Model) model = model_new();
    model_add_file(&model, "a.gltf", BYTES("{\"asset\": {\"version\": \"1.0.1\"}}"));
    model_add_file(&model, "b.gltf", BYTES("{\"asset\": {\"version\": 1}, \"meshes\": {}}"));
    model_add_file(&model, "c.glb", BYTES("glTF\1\0\0\0\x0c\0\0\0"));
    lq_assert_call(&model.folder, 2, "gltf-pipeline", "new a.gltf -o a.json");
    lq_assert_call(&model.folder, 2, "gltf-pipeline", "new b.gltf -o a.json");
    lq_assert_call(&model.folder, 2, "gltf-pipeline", "new c.glb -o a.json");
}

#define TWO_TEXTURES(first, second)                                                                \
    "'extensionsUsed': ['KHR_texture_basisu'], 'extensionsRequired': ['KHR_texture_basisu'],"      \
    "'images': [{'uri': 'a.ktx2'}, {'uri': 'b.ktx2'}, {'uri': 'a.png'}], 'textures': [{" first     \
    "}, {" second "}], 'materials': [{'emissiveTexture': {'index': 0}, 'occlusionTexture': "       \
    "{'index': 1}}], " ONE_PRIMITIVE(                                                              \
        "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0")
#define BASISU(image) "'extensions': {'KHR_texture_basisu': {'source': " image "}}"

static void test_ktx2(void) {
    g_auto(Model) model = model_new();
    model_add_triangle(&model);
    FLOATS(&model, 2, 0, 0, 1, 0, 0, 1);
    model_add_png(&model, "a.png");
    const LqScene *scene =
        model_load(&model, TWO_TEXTURES("'source': 2," BASISU("0"), "'source': 2," BASISU("1")));
    g_assert_cmpuint(scene->images.count, ==, 1);
    g_assert_cmpuint(scene->images.items[0].width, ==, 2);

    model_add_file(&model, "a.ktx2", BYTES(KTX2));
    model_add_file(&model, "b.ktx2", BYTES(KTX2));
    model_assert_refused(&model, TWO_TEXTURES(BASISU("0"), BASISU("1")), LQ_PROBLEM_UNSUPPORTED,
                         "gltf-transform ktxdecompress");
    g_assert_cmpuint(lq_problems_count(model.problems), ==, 1);
    model_assert_refused(&model, TWO_TEXTURES("'source': 0", "'source': 2"), LQ_PROBLEM_UNSUPPORTED,
                         "the image is a KTX2 texture");
}

static void test_metadata(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = model_load(
        &model, "'extensionsUsed': ['KHR_xmp_json_ld', 'EXT_structural_metadata'],"
                "'extensionsRequired': ['KHR_xmp_json_ld'], 'nodes': [{'name': 'Only'}]");
    g_assert_cmpstr(scene->world->nodes.items[0].name, ==, "Only");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/file-types/unread-files", test_unread_files);
    g_test_add_func("/file-types/content-wins", test_content_wins);
    g_test_add_func("/file-types/gltf-1", test_gltf_1);
    g_test_add_func("/file-types/ktx2", test_ktx2);
    g_test_add_func("/file-types/metadata", test_metadata);
    return g_test_run();
}
