/* Writes the files of a fixture's scene, and loads them. */
#include "fixture.h"

#include <png.h>

/* Takes over `json`. */
static void write_json(const Fixture *fixture, const char *name, char *json) {
    g_autoptr(GRegex) number = g_regex_new("#(\\d)", 0, 0, NULL);
    g_autofree char *text =
        g_regex_replace(number, json, -1, 0, "00000000-0000-4000-8000-00000000000\\1", 0, NULL);
    g_free(lq_test_folder_write(&fixture->folder, name, text));
    g_free(json);
}

/* Members to go before others. The caller's array owns the text. */
static const char *with_comma(GPtrArray *texts, const char *members) {
    g_ptr_array_add(texts, members ? g_strconcat(members, ",", NULL) : g_strdup(""));
    return texts->pdata[texts->len - 1];
}

static char *list_textures(Square square) {
    if (square.texture_count == 0)
        return NULL;
    g_autoptr(GString) images = g_string_new(NULL), textures = g_string_new(NULL);
    for (guint i = 0; i < square.texture_count; i++) {
        g_string_append_printf(images, "%s{'uri':'%u.png'}", i ? "," : "", i);
        g_string_append_printf(textures, "%s{'source':%u,'sampler':0}", i ? "," : "", i);
    }
    return g_strdup_printf("'images':[%s],'textures':[%s],'samplers':[{%s}]", images->str,
                           textures->str,
                           square.sampler ? square.sampler : "'magFilter':9728,'minFilter':9728");
}

void fixture_write_gltf(const Fixture *fixture, const char *name, const void *data, gsize size,
                        char *members) {
    g_autofree char *base64 = g_base64_encode(data, size);
    g_autofree char *json = lq_test_json(
        "{%s,'asset':{'version':'2.0'},'bufferViews':[{'buffer':0,'byteLength':%zu}],"
        "'buffers':[{'byteLength':%zu,'uri':'data:application/octet-stream;base64,%s'}]}",
        members, size, size, base64);
    g_free(lq_test_folder_write(&fixture->folder, name, json));
    g_free(members);
}

void fixture_write_square(const Fixture *fixture, const char *name, Square square) {
    static const struct {
        float positions[12], normals[12], tangents[16], uvs[8], mirrored_uvs[8], colors[12];
        guint16 indices[6];
    } data = {
        {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0},
        {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1},
        {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1},
        {0, 1, 1, 1, 1, 0, 0, 0},
        {1, 1, 0, 1, 0, 0, 1, 0},
        {0.5F, 1, 0.25F, 0.5F, 1, 0.25F, 0.5F, 1, 0.25F, 0.5F, 1, 0.25F},
        {0, 1, 2, 3, 0, 2},
    };
    g_autofree char *base64 = g_base64_encode((const guchar *)&data, sizeof data);
    g_autofree char *textures = list_textures(square);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
#define FLOATS(type, offset)                                                                       \
    "'bufferView':0,'componentType':5126,'count':4,'type':'" type "','byteOffset':" #offset
    // clang-format off
    write_json(fixture, name, lq_test_json(
        "{%s %s 'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{%s 'mesh':0}],"
        "'materials':[{%s}],'meshes':[{'primitives':[{%s 'material':0,'indices':6,"
        "'attributes':{%s 'POSITION':0,'NORMAL':1,'TANGENT':2,'TEXCOORD_0':3}}]}],"
        "'accessors':[{" FLOATS("VEC3", 0) ",'min':[-1,-1,0],'max':[1,1,0]},"
        "{" FLOATS("VEC3", 48) "},{" FLOATS("VEC4", 96) "},{" FLOATS("VEC2", 160) "},"
        "{" FLOATS("VEC2", 192) "},{" FLOATS("VEC3", 224) "},"
        "{'bufferView':0,'componentType':5123,'count':6,'type':'SCALAR','byteOffset':272}],"
        "'bufferViews':[{'buffer':0,'byteLength':284}],"
        "'buffers':[{'byteLength':284,'uri':'data:application/octet-stream;base64,%s'}]}",
        with_comma(texts, square.root), with_comma(texts, textures), with_comma(texts, square.node),
        square.material ? square.material : "", with_comma(texts, square.primitive),
        with_comma(texts, square.attributes), base64));
    // clang-format on
}

void fixture_write_png(const Fixture *fixture, guint number, guint width, guint height,
                       const guint8 *rgba) {
    g_autofree char *path = g_strdup_printf("%s/%u.png", fixture->folder.path, number);
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    g_assert_true(png_image_write_to_file(&png, path, 0, rgba, 0, NULL));
}

void fixture_write_octants(const Fixture *fixture) {
    g_autoptr(GString) file = g_string_new("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n");
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 64; x++) {
            guint8 texel[] = {x >= 32 ? 128 : 0, y < 16 ? 128 : 0, x < 16 || x >= 48 ? 128 : 0,
                              129};
            g_string_append_len(file, (const char *)texel, 4);
        }
    g_autofree char *path = g_build_filename(fixture->folder.path, "sky.hdr", NULL);
    g_assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));
}

void fixture_load(Fixture *fixture, const char *environment, const char *objects,
                  const char *animation) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    write_json(fixture, "a.world.json",
               lq_test_json("{'format':'luseq.world','version':1,'id':'#0','environment':{%s},"
                            "'objects':[%s]}",
                            environment, objects));
    write_json(fixture, "a.luseq.json",
               lq_test_json("{%s 'format':'luseq.sequence','version':1,'id':'#0','rate':24,"
                            "'world':{'path':'a.world.json'},'ticks_per_second':24,'range':[0,24]}",
                            with_comma(texts, animation)));
    g_autofree char *path = g_build_filename(fixture->folder.path, "a.luseq.json", NULL);
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_clear_pointer(&fixture->frame, lq_frame_free);
    lq_project_clear(&fixture->project);
    if (!lq_project_load(&fixture->project, source, path, NULL, NULL, problems))
        lq_assert_no_problems(problems);
    fixture->frame = lq_frame_new(fixture->project.plan);
    fixture_seek(fixture, 0);
}

void fixture_show_square(Fixture *fixture, Square square, const char *environment,
                         const char *lights) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *objects =
        g_strconcat(with_comma(texts, lights), "{'id':'#9','model':'square.gltf'}", NULL);
    fixture_write_square(fixture, "square.gltf", square);
    fixture_show(fixture, environment, objects, NULL);
}
