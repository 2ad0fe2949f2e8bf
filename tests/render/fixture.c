#include "fixture.h"

#include <png.h>

static LqDevice *shared_device;

LqDevice *fixture_get_device(void) {
    g_autoptr(GError) error = NULL;
    if (!shared_device)
        shared_device = lq_device_open(LQ_PROFILE_RASTER, NULL, &error);
    g_assert_no_error(error);
    return shared_device;
}

int fixture_run_tests(void) {
    lq_render_tune_allocator();
    int status = g_test_run();
    g_clear_pointer(&shared_device, lq_device_unref);
    return status;
}

Fixture fixture_new(void) {
    Fixture fixture = {
        .folder = lq_test_folder_new(),
        .view = {{0, 0, 5}, LQ_QUAT_IDENTITY, lq_default_lens},
        .settings = {.width = 16, .height = 16, .bits = 16, .tone_map = LQ_TONE_MAP_NONE},
    };
    fixture.view.lens.projection = LQ_PROJECTION_ORTHOGRAPHIC;
    fixture.view.lens.ortho_height = 2;
    return fixture;
}

void fixture_clear(Fixture *fixture) {
    g_clear_pointer(&fixture->image, lq_image_unref);
    g_clear_pointer(&fixture->renderer, lq_renderer_free);
    g_clear_pointer(&fixture->frame, lq_frame_free);
    lq_project_clear(&fixture->project);
    lq_test_folder_clear(&fixture->folder);
}

/* Takes over `json`. */
static void write_json(const Fixture *fixture, const char *name, char *json) {
    g_autoptr(GRegex) number = g_regex_new("#(\\d)", 0, 0, NULL);
    g_autofree char *text =
        g_regex_replace(number, json, -1, 0, "00000000-0000-4000-8000-00000000000\\1", 0, NULL);
    g_free(lq_test_folder_write(&fixture->folder, name, text));
    g_free(json);
}

/* Members to go before others. The caller's array owns the text. */
static const char *lead(GPtrArray *texts, const char *members) {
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
        lead(texts, square.root), lead(texts, textures), lead(texts, square.node),
        square.material ? square.material : "", lead(texts, square.primitive),
        lead(texts, square.attributes), base64));
    // clang-format on
}

void fixture_write_png(const Fixture *fixture, guint number, guint width, guint height,
                       const guint8 *rgba) {
    g_autofree char *path = g_strdup_printf("%s/%u.png", fixture->folder.path, number);
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    g_assert_true(png_image_write_to_file(&png, path, 0, rgba, 0, NULL));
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
                            lead(texts, animation)));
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

void fixture_open(Fixture *fixture, const char *environment, const char *objects,
                  const char *animation) {
    g_autoptr(GError) error = NULL;
    fixture_load(fixture, environment, objects, animation);
    g_clear_pointer(&fixture->renderer, lq_renderer_free);
    g_autoptr(LqDevice) device = lq_device_can_draw(fixture_get_device(), fixture->settings.profile)
                                     ? lq_device_ref(fixture_get_device())
                                     : lq_device_open(fixture->settings.profile, NULL, NULL);
    fixture->renderer = lq_renderer_new(device, fixture->project.scene, NULL, &error);
    g_assert_no_error(error);
}

void fixture_show_square(Fixture *fixture, Square square, const char *environment,
                         const char *lights) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *objects =
        g_strconcat(lead(texts, lights), "{'id':'#9','model':'square.gltf'}", NULL);
    fixture_write_square(fixture, "square.gltf", square);
    fixture_open(fixture, environment, objects, NULL);
    fixture_draw(fixture);
}

void fixture_seek(Fixture *fixture, guint64 frame) {
    LqClock clock = lq_sequence_get_clock(fixture->project.sequence);
    g_assert_true(lq_frame_sample_number(fixture->frame, &clock, frame));
}

void fixture_look(Fixture *fixture, LqVec3 from, LqVec3 at) {
    fixture->view.translation = from;
    fixture->view.rotation = lq_quat_look(lq_vec3_sub(at, from), (LqVec3){0, 1, 0});
}

void fixture_draw(Fixture *fixture) {
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&fixture->image, lq_image_unref);
    fixture->image = lq_renderer_draw(fixture->renderer, fixture->frame, &fixture->view,
                                      &fixture->settings, &error);
    g_assert_no_error(error);
}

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
