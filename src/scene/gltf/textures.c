/* Textures, with their samplers, transforms and images. */
#include "gltf.h"

const char *const lq_gltf_unread_image_extensions[] = {"KHR_texture_basisu", "EXT_texture_avif",
                                                       "MSFT_texture_dds", NULL};

/* A model's images tend to share a format, so each format is reported once. */
static void refuse_image(LqGltf *gltf, const LqJson *json, const char *path, GBytes *bytes,
                         const GError *error) {
    const LqFileType *type = lq_file_type_recognize(NULL, bytes);
    if (!type || !type->repair) {
        lq_json_report(json, LQ_PROBLEM_SYNTAX, "%s%s%s", path ? path : "", path ? ": " : "",
                       error->message);
    } else if (type != gltf->refused_image) {
        gltf->refused_image = type;
        LqProblem *problem = lq_json_report(
            json, type->kind == LQ_FILE_KIND_PICTURE ? LQ_PROBLEM_UNSUPPORTED : LQ_PROBLEM_SYNTAX,
            _("the image is %s, but the textures that Luseq reads are PNG, JPEG and WebP"),
            lq_phrase(gltf->problems, "%s", _(type->name)));
        lq_problem_set_repair(problem, "%s", _(type->repair));
    }
}

static gpointer make_image(LqGltf *gltf, const LqJson *json, gpointer data) {
    LqSceneData *contents = data;
    LqJson uri = lq_json_get_member(json, "uri");
    const LqGltfView *view = uri.node ? NULL : lq_gltf_get_view(gltf, json);
    g_autofree char *path = NULL;
    g_autoptr(GBytes) bytes = uri.node ? lq_gltf_read_uri(gltf, &uri, TRUE, &path)
                              : view   ? g_bytes_ref(view->bytes)
                                       : NULL;
    if (!bytes)
        return NULL;
    LqTextureImage image = {.id = lq_scene_data_make_id()};
    g_autoptr(GError) error = NULL;
    if (!lq_texture_read_header(bytes, &image.width, &image.height, &image.bits, &error)) {
        refuse_image(gltf, json, path, bytes, error);
        return NULL;
    }
    image.name = lq_scene_data_keep(
        contents, path ? g_filename_display_name(path)
                       : g_strdup_printf("%s: images[%u]", gltf->path, json->index));
    image.bytes = g_steal_pointer(&bytes);
    return GUINT_TO_POINTER(lq_scene_data_add(contents->images, &image) + 1);
}

/* The numbers are OpenGL's. */
static LqWrap read_wrap(const LqJson *sampler, const char *name) {
    enum { REPEAT = 10497, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    guint64 wrap = lq_gltf_get_whole(sampler, name, REPEAT);
    if (wrap != REPEAT && wrap != CLAMP_TO_EDGE && wrap != MIRRORED_REPEAT)
        lq_json_report(sampler, LQ_PROBLEM_BAD_VALUE, _("%s cannot be %" PRIu64), name, wrap);
    return wrap == CLAMP_TO_EDGE     ? LQ_WRAP_CLAMP
           : wrap == MIRRORED_REPEAT ? LQ_WRAP_MIRROR
                                     : LQ_WRAP_REPEAT;
}

static void read_filter(const LqJson *sampler, const char *name, LqFilter *texels,
                        LqFilter *mipmap) {
    static const struct {
        guint64 number;
        LqFilter texels, mipmap;
    } filters[] = {
        {9728, LQ_FILTER_NEAREST, LQ_FILTER_NONE},    {9729, LQ_FILTER_LINEAR, LQ_FILTER_NONE},
        {9984, LQ_FILTER_NEAREST, LQ_FILTER_NEAREST}, {9985, LQ_FILTER_LINEAR, LQ_FILTER_NEAREST},
        {9986, LQ_FILTER_NEAREST, LQ_FILTER_LINEAR},  {9987, LQ_FILTER_LINEAR, LQ_FILTER_LINEAR},
    };
    guint64 number = lq_gltf_get_whole(sampler, name, 9987);
    for (gsize i = 0; i < G_N_ELEMENTS(filters); i++)
        if (filters[i].number == number) {
            *texels = filters[i].texels;
            *mipmap = filters[i].mipmap;
            return;
        }
    lq_json_report(sampler, LQ_PROBLEM_BAD_VALUE, _("%s cannot be %" PRIu64), name, number);
}

static LqSampler read_sampler(const LqGltf *gltf, const LqJson *texture) {
    LqJson reference = lq_json_get_member(texture, "sampler");
    if (!reference.node)
        return (LqSampler){0};
    LqJson json = lq_gltf_resolve(&reference, &gltf->lists[LQ_GLTF_SAMPLERS]);
    LqSampler sampler = {read_wrap(&json, "wrapS"), read_wrap(&json, "wrapT")};
    LqFilter unused;
    read_filter(&json, "magFilter", &sampler.magnify, &unused);
    read_filter(&json, "minFilter", &sampler.minify, &sampler.mipmap);
    return sampler;
}

static guint read_source(LqGltf *gltf, const LqJson *texture, LqSceneData *contents) {
    LqJson holder, extension = lq_gltf_get_extension(texture, "EXT_texture_webp", &holder);
    LqJson source = lq_json_get_member(extension.node ? &extension : texture, "source");
    /* With no fallback, the image itself says what it is. */
    for (const char *const *name = lq_gltf_unread_image_extensions; *name && !source.node; name++) {
        extension = lq_gltf_get_extension(texture, *name, &holder);
        source = lq_json_get_member(&extension, "source");
    }
    if (!source.node) {
        lq_gltf_warn(texture, LQ_PROBLEM_UNSUPPORTED,
                     _("the texture has no image, so it is left out"));
        return LQ_NONE;
    }
    gpointer made = lq_gltf_load_once(gltf, &source, LQ_GLTF_IMAGES, make_image, contents, NULL);
    return made ? GPOINTER_TO_UINT(made) - 1 : LQ_NONE;
}

static void read_transform(const LqJson *info, LqTexture *texture) {
    LqJson holder, json = lq_gltf_get_extension(info, "KHR_texture_transform", &holder);
    texture->rotation = lq_gltf_get_number(&json, "rotation", 0);
    lq_gltf_get_numbers(&json, "offset", 2, texture->offset);
    lq_gltf_get_numbers(&json, "scale", 2, texture->scale);
    texture->uv_set =
        (guint)lq_gltf_get_whole(&json, "texCoord", lq_gltf_get_whole(info, "texCoord", 0));
}

void lq_gltf_read_texture(LqGltf *gltf, const LqJson *info, LqSceneData *contents, LqTexture *out) {
    LqJson reference = lq_json_get_member(info, "index");
    LqJson json = lq_gltf_resolve(&reference, &gltf->lists[LQ_GLTF_TEXTURES]);
    if (!json.node)
        return;
    out->image = read_source(gltf, &json, contents);
    out->sampler = read_sampler(gltf, &json);
    read_transform(info, out);
}
