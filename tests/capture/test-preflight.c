/* What is refused before any folder is made, and what --dry-run prints. */
#include "fixture.h"

#define SEQUENCE "shot.luseq.json"
#define WORLD "sets/stage.world.json"

typedef struct {
    const char *name;
    const char *flags;
    const char *file, *old, *text; /* an edit, if any */
    int status;
    const char *words;
} Refusal;

// clang-format off
static const Refusal refusals[] = {
    {"missing-object", "", WORLD, "'marker'", "'other'", 2, "marker"},
    {"no-camera", "", SEQUENCE, "'kind': 'camera', 'base'", "'kind': 'object', 'object': 'floor', 'extras'", 2, "camera"},
    {"empty-range", "", SEQUENCE, "[0, 96]", "[5, 5]", 2, "range"},
    {"uncovered-frame", "", SEQUENCE, "'tracks'", "'cuts': [{'id': 'c', 'camera': 'eye', 'start': 0, 'end': 50}], 'tracks'", 2, "50"},
    {"time-overflows", "--rate 1/4000000000 --frames 4000000000:4000000001", .status = 2, "frame"},
    {"no-frames", "--frames 5:5", .status = 2, "--frames"},
    {"too-many-frames", "--frames 0:1000001", .status = 2, "1000000"},
    {"too-many-by-rate", "--rate 1000000", .status = 2, "1000000"},
    {"too-wide", "--size 16385x16", .status = 2, "16384"},
    {"no-pixels", "--size 0x16", .status = 2, "--size must be from 1 to"},
    {"samples-of-raster", "--samples 16", .status = 3, "raster"},
    {"blur-of-raster", "--shutter 0.5", .status = 3, "raster"},
    {"unknown-pass", "--passes depth,albedo", .status = 2, "albedo"},
    {"unknown-device", "--device Abacus", .status = 3, "llvmpipe"},
    {"no-driver", "--device gpu", .status = 3, "Vulkan"},
    {"paths-on-gpu", "--device gpu --profile pathtraced", .status = 2, "only on the CPU"},
    {"model-by-url", "", WORLD, "'objects': [", "'objects': [{'id': 'm', 'model': 'https://models.example/a.glb'},", 2, "a.glb"},
    {"missing-world", "--world gone.glb", .status = 2, "gone.glb"},
};
// clang-format on

static void test_refusal(gconstpointer data) {
    const Refusal *refusal = data;
    g_auto(LqTestFolder) fixture = fixture_new();
    const char *drivers = g_str_equal(refusal->name, "no-driver") ? "VK_DRIVER_FILES=none" : "";
    if (refusal->file)
        edit_file(&fixture, refusal->file, refusal->old, refusal->text);
    lq_assert_call(&fixture, refusal->status, refusal->words, "%s render " SHOT " -o out %s",
                   drivers, refusal->flags);
    g_auto(LqCall) dry =
        lq_call(&fixture, "%s render " SHOT " -o out %s --dry-run --json", drivers, refusal->flags);
    lq_assert_ended(&dry, refusal->status, refusal->words);
    lq_assert_json(dry.out, "$.ok", "false");
    g_assert_false(lq_test_folder_has(&fixture, "out"));
}

static void check_model(const char *members, int status, const char *words) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_autofree char *model = lq_test_json("{'asset': {'version': '2.0'}, %s}", members);
    g_free(lq_test_folder_write(&fixture, "sets/a.gltf", model));
    edit_file(&fixture, WORLD, "'objects': [", "'objects': [{'id': 'm', 'model': 'a.gltf'},");
    lq_assert_call(&fixture, status, words, "render " SHOT " -o out");
    g_assert_false(lq_test_folder_has(&fixture, "out"));
}

static void test_models(void) {
    check_model("'extensionsUsed': ['ACME_fur'], 'extensionsRequired': ['ACME_fur']", 3,
                "ACME_fur");
    check_model(
        "'buffers': [{'uri': 'https://models.example/a.bin', 'byteLength': 36}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'nodes': [{'mesh': 0}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]",
        3, "https://models.example/a.bin");
}

/* The image is 1 by 1, and ends after its header and the start of its pixels. */
static void test_damaged_mask_is_listed_once(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_autofree char *model = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], "
        "'textures': [{'source': 0}],"
        " 'images': [{'uri': "
        "'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42g=='}],"
        " 'materials': [{'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorTexture': "
        "{'index': 0}}}],"
        " 'accessors': [{'componentType': 5126, 'count': 3, 'type': 'VEC3'}, {'componentType': "
        "5126, 'count': 3, 'type': 'VEC2'}],"
        " 'meshes': [{'primitives': [{'material': 0, 'attributes': {'POSITION': 0, 'TEXCOORD_0': "
        "1}}]}]}");
    g_free(lq_test_folder_write(&fixture, "sets/a.gltf", model));
    edit_file(&fixture, WORLD, "'objects': [", "'objects': [{'id': 'm', 'model': 'a.gltf'},");
    g_auto(LqCall) call = lq_call(&fixture, "check " SEQUENCE " --clearance 1");
    lq_assert_ended(&call, 2, "damaged PNG");
    g_assert_true(strstr(call.err, "damaged PNG") == g_strrstr(call.err, "damaged PNG"));
}

static void test_unwritable_folder(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    shell(&fixture, "mkdir -m 555 locked");
    lq_assert_call(&fixture, 2, "Permission denied", "render " SHOT " -o locked/out");
    lq_assert_call(&fixture, 2, "Not a directory", "render " SHOT " -o " SEQUENCE "/out");
}

/* The files are sparse, so a reader that took them in would be seen to, by its message. */
static void test_oversized_files(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    shell(&fixture, "truncate -s 513M big.luseq.json && truncate -s 3G big.glb &&"
                    "yes [ | head -n 100000 >deep.luseq.json");
    lq_assert_call(&fixture, 2, "limit", "render big.luseq.json -o out");
    lq_assert_call(&fixture, 2, "limit", "render " SHOT " --world big.glb -o out");
    lq_assert_call(&fixture, 2, "128", "render deep.luseq.json -o out");
}

static void test_dry_run(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    g_auto(LqCall) text = lq_call(&fixture, "render " SHOT " --frames 1001:1076 -o out --dry-run");
    lq_assert_ended(&text, 0, "75, at 24 frames");
    lq_assert_ended(&text, 0, "frame 1075, 00:00:44:19");
    g_auto(LqCall) json = lq_call(&fixture, "render " SHOT " --frames 0:10:3 --dry-run --json");
    lq_assert_json(json.out, "$.count", "4");
    lq_assert_json(json.out, "$.last.seconds", "'3/8'");
    lq_assert_json(json.out, "$.cameras", "['eye']");
    lq_assert_json(json.out, "$.settings.width", "112");
    g_assert_false(lq_test_folder_has(&fixture, "out"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autofree char *name = g_strconcat("/preflight/", refusals[i].name, NULL);
        g_test_add_data_func(name, &refusals[i], test_refusal);
    }
    g_test_add_func("/preflight/models", test_models);
    g_test_add_func("/preflight/damaged-mask-is-listed-once", test_damaged_mask_is_listed_once);
    g_test_add_func("/preflight/unwritable-folder", test_unwritable_folder);
    g_test_add_func("/preflight/oversized-files", test_oversized_files);
    g_test_add_func("/preflight/dry-run", test_dry_run);
    return g_test_run();
}
