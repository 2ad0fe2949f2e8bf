#include "model.h"

#include <glib/gstdio.h>
#include <png.h>

Model model_new(void) {
    return (Model){lq_test_folder_new(),
                   lq_source_new_for_files(),
                   lq_problems_new(),
                   g_byte_array_new(),
                   g_ptr_array_new_null_terminated(1, g_free, TRUE),
                   g_ptr_array_new_null_terminated(1, g_free, TRUE)};
}

void model_clear(Model *model) {
    g_clear_pointer(&model->frame, lq_frame_free);
    lq_project_clear(&model->project);
    g_free(model->path);
    g_ptr_array_unref(model->accessors);
    g_ptr_array_unref(model->views);
    g_byte_array_unref(model->buffer);
    lq_problems_free(model->problems);
    lq_source_unref(model->source);
    lq_test_folder_clear(&model->folder);
}

guint model_add_view(Model *model, const void *data, gsize size, const char *members) {
    g_ptr_array_add(model->views,
                    g_strdup_printf("{'buffer': 0, 'byteOffset': %u, 'byteLength': %zu %s}",
                                    model->buffer->len, size, members));
    g_byte_array_append(model->buffer, data, size);
    g_byte_array_append(model->buffer, (const guint8[3]){0}, (4 - size % 4) % 4);
    return model->views->len - 1;
}

guint model_add_accessor(Model *model, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *members = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(model->accessors, g_strdup_printf("{%s}", members));
    return model->accessors->len - 1;
}

guint model_add_floats(Model *model, guint width, const float *values, gsize count) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    return model_add_accessor(
        model, "'bufferView': %u, 'componentType': 5126, 'type': '%s', 'count': %zu",
        model_add_view(model, values, count * sizeof(float), ""), types[width], count / width);
}

guint model_add_triangle(Model *model) {
    return FLOATS(model, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

void model_add_file(Model *model, const char *name, const void *data, gsize size) {
    g_autofree char *path = g_build_filename(model->folder.path, name, NULL);
    g_remove(path);
    g_assert_true(
        g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
}

void model_add_png(Model *model, const char *name) {
    static const guint8 pixels[] = {255, 0, 0, 255, 0, 0, 255, 128};
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_RGBA};
    guint8 bytes[256];
    png_alloc_size_t size = sizeof bytes;
    g_assert_true(png_image_write_to_memory(&image, bytes, &size, 0, pixels, 0, NULL));
    model_add_file(model, name, bytes, size);
}

static void write_glb(Model *model, const char *name, const char *json) {
    g_autofree char *padded = g_strdup_printf("%s   ", json);
    guint32 length = strlen(padded) / 4 * 4, binary = model->buffer->len;
    g_autoptr(GByteArray) file = g_byte_array_new();
    const guint32 header[] = {0x46546c67, 2, 28 + length + binary, length, 0x4e4f534a};
    g_byte_array_append(file, (const guint8 *)header, sizeof header);
    g_byte_array_append(file, (const guint8 *)padded, length);
    g_byte_array_append(file, (const guint8 *)(const guint32[]){binary, 0x004e4942}, 8);
    g_byte_array_append(file, model->buffer->data, binary);
    model_add_file(model, name, file->data, file->len);
}

void model_write(Model *model, const char *name, const char *members) {
    gboolean is_binary = g_str_has_suffix(name, ".glb");
    g_autofree char *data = g_base64_encode(model->buffer->data, model->buffer->len);
    g_autofree char *uri =
        g_strdup_printf(", 'uri': 'data:application/octet-stream;base64,%s'", data);
    g_autofree char *views = g_strjoinv(", ", (char **)model->views->pdata);
    g_autofree char *accessors = g_strjoinv(", ", (char **)model->accessors->pdata);
    g_autofree char *json =
        lq_test_json("{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': %u %s}], "
                     "'bufferViews': [%s], 'accessors': [%s], %s}",
                     model->buffer->len, is_binary ? "" : uri, views, accessors, members);
    if (is_binary)
        write_glb(model, name, json);
    else
        model_add_file(model, name, json, strlen(json));
    g_free(model->path);
    model->path = g_build_filename(model->folder.path, name, NULL);
}

const LqScene *model_try(Model *model) {
    g_clear_pointer(&model->frame, lq_frame_free);
    lq_project_clear(&model->project);
    lq_problems_free(model->problems);
    model->problems = lq_problems_new();
    if (lq_project_start(&model->project, model->source, model->path, NULL, model->problems))
        model->frame = lq_frame_new(model->project.plan);
    return model->project.scene;
}

const LqScene *model_load(Model *model, const char *members) {
    model_write(model, "model.gltf", members);
    const LqScene *scene = model_try(model);
    lq_assert_no_problems(model->problems);
    return scene;
}

void model_assert_refused(Model *model, const char *members, LqProblemKind kind,
                          const char *words) {
    model_write(model, "model.gltf", members);
    g_assert_null(model_try(model));
    lq_assert_problem(model->problems, kind, words);
    lq_assert_problem(model->problems, kind, "model.gltf");
}

const LqScene *model_try_world(Model *model, const char *members) {
    g_autofree char *text =
        lq_test_json("{'format': 'luseq.world', 'version': 1, 'id': 'w', %s}", members);
    g_free(model->path);
    model->path = lq_test_folder_write(&model->folder, "main.world.json", text);
    return model_try(model);
}

const LqPrimitive *get_primitive(const LqScene *scene, guint drawable) {
    g_assert_cmpuint(drawable, <, scene->drawables.count);
    return scene->meshes.items[scene->drawables.items[drawable].mesh].primitives.items;
}

LqVec3 get_vec3(const float *floats, gsize vertex, gsize width) {
    return (LqVec3){floats[vertex * width], floats[vertex * width + 1], floats[vertex * width + 2]};
}
