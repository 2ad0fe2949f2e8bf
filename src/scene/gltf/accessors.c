/* Unpacking accessors: interleaved, normalised, sparse, or inside a Draco mesh. */
#include "gltf.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

typedef enum {
    COMPONENT_INT8 = 5120,
    COMPONENT_UINT8 = 5121,
    COMPONENT_INT16 = 5122,
    COMPONENT_UINT16 = 5123,
    COMPONENT_UINT32 = 5125,
    COMPONENT_FLOAT = 5126,
} ComponentType;

typedef struct {
    ComponentType type;
    gsize size;
    double largest; /* what 1 is stored as, when normalised */
} Component;

static const Component components[] = {
    {COMPONENT_INT8, 1, G_MAXINT8},     {COMPONENT_UINT8, 1, G_MAXUINT8},
    {COMPONENT_INT16, 2, G_MAXINT16},   {COMPONENT_UINT16, 2, G_MAXUINT16},
    {COMPONENT_UINT32, 4, G_MAXUINT32}, {COMPONENT_FLOAT, 4, 1},
};

typedef struct {
    const Component *component;
    guint count, width;
    gboolean normalized;
} AccessorLayout;

/* Elements that are known to lie inside their view. */
typedef struct {
    const guint8 *first;
    gsize stride;
} Elements;

static const Component *read_component(const LqJson *object) {
    guint64 type = 0;
    if (!lq_gltf_require_whole(object, "componentType", &type))
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(components); i++)
        if (components[i].type == type)
            return &components[i];
    lq_json_report(object, LQ_PROBLEM_BAD_VALUE, _("%" PRIu64 " is not a component type"), type);
    return NULL;
}

static gboolean read_layout(const LqJson *accessor, AccessorLayout *layout) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const guint widths[] = {1, 2, 3, 4, 16};
    LqJson member = lq_json_get_member(accessor, "type");
    const Component *component = read_component(accessor);
    guint type = 0;
    guint64 count = 0;
    if (!component || !lq_json_read_choice(&member, types, &type) ||
        !lq_gltf_require_whole(accessor, "count", &count))
        return FALSE;
    *layout = (AccessorLayout){component, (guint)count, widths[type],
                               lq_gltf_get_flag(accessor, "normalized", FALSE) &&
                                   component->type != COMPONENT_FLOAT};
    return TRUE;
}

static gboolean expect_unsigned(const LqJson *place, const AccessorLayout *layout) {
    ComponentType type = layout->component->type;
    if (layout->width == 1 &&
        (type == COMPONENT_UINT8 || type == COMPONENT_UINT16 || type == COMPONENT_UINT32))
        return TRUE;
    lq_json_report(place, LQ_PROBLEM_WRONG_TYPE, _("indices must be unsigned scalars"));
    return FALSE;
}

/* Reads the "bufferView" and "byteOffset" of `object`. */
static gboolean locate(LqGltf *gltf, const LqJson *object, const AccessorLayout *layout,
                       Elements *out) {
    const LqGltfView *view = lq_gltf_get_view(gltf, object);
    if (!view)
        return FALSE;
    guint64 offset = lq_gltf_get_whole(object, "byteOffset", 0);
    gsize size = layout->component->size * layout->width, length = g_bytes_get_size(view->bytes);
    gsize stride = view->stride ? view->stride : size;
    if (stride < size || stride > 252) {
        lq_json_report(object, LQ_PROBLEM_SYNTAX,
                       _("a stride of %zu bytes does not suit elements of %zu"), stride, size);
        return FALSE;
    }
    guint64 end = layout->count ? offset + (guint64)(layout->count - 1) * stride + size : offset;
    if (end > length) {
        lq_json_report(object, LQ_PROBLEM_SYNTAX,
                       _("the elements end at byte %" PRIu64 ", but their view has %zu"), end,
                       length);
        return FALSE;
    }
    const guint8 *data = g_bytes_get_data(view->bytes, NULL);
    *out = (Elements){layout->count ? data + offset : NULL, stride};
    return TRUE;
}

/* Copies, because nothing promises that a file's numbers are aligned. */
static double load(const guint8 *bytes, ComponentType type) {
    union {
        gint16 int16;
        guint16 uint16;
        guint32 uint32;
        float real;
    } value;
    switch (type) {
    case COMPONENT_INT8:
        return (gint8)*bytes;
    case COMPONENT_UINT8:
        return *bytes;
    case COMPONENT_INT16:
    case COMPONENT_UINT16:
        memcpy(&value, bytes, 2);
        return type == COMPONENT_INT16 ? value.int16 : value.uint16;
    default:
        memcpy(&value, bytes, 4);
        return type == COMPONENT_FLOAT ? (double)value.real : value.uint32;
    }
}

static double normalize(const AccessorLayout *layout, double value) {
    return layout->normalized ? fmax(value / layout->component->largest, -1) : value;
}

/* Where an accessor is unpacked to: one of the two. */
typedef struct {
    float *floats;
    guint32 *indices;
} UnpackTarget;

static void copy_element(const AccessorLayout *layout, const guint8 *element, UnpackTarget target,
                         gsize index) {
    const Component *component = layout->component;
    if (target.indices) {
        target.indices[index] = (guint32)load(element, component->type);
        return;
    }
    for (gsize part = 0; part < layout->width; part++)
        target.floats[index * layout->width + part] =
            (float)normalize(layout, load(element + part * component->size, component->type));
}

static gboolean apply_sparse(LqGltf *gltf, const LqJson *sparse, const AccessorLayout *layout,
                             UnpackTarget target) {
    LqJson indices = lq_json_get_member(sparse, "indices");
    LqJson values = lq_json_get_member(sparse, "values");
    guint64 count = 0;
    if (!lq_gltf_require_whole(sparse, "count", &count) || !lq_json_expect_object(&indices) ||
        !lq_json_expect_object(&values))
        return FALSE;
    AccessorLayout of_indices = {read_component(&indices), (guint)count, 1}, of_values = *layout;
    of_values.count = (guint)count;
    Elements where, what;
    if (!of_indices.component || !expect_unsigned(&indices, &of_indices) ||
        !locate(gltf, &indices, &of_indices, &where) || !locate(gltf, &values, &of_values, &what))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        guint index = (guint)load(where.first + i * where.stride, of_indices.component->type);
        if (index >= layout->count) {
            lq_json_report(&indices, LQ_PROBLEM_SYNTAX, _("index %u is past the %u elements"),
                           index, layout->count);
            return FALSE;
        }
        copy_element(layout, what.first + i * what.stride, target, index);
    }
    return TRUE;
}

/* Floats and indices are both four bytes. The caller frees the result. */
static void *unpack(LqGltf *gltf, const LqJson *accessor, const AccessorLayout *layout,
                    gboolean indices) {
    Elements elements = {0};
    if (lq_json_get_member(accessor, "bufferView").node &&
        !locate(gltf, accessor, layout, &elements))
        return NULL;
    guint64 bytes = (guint64)layout->count * layout->width * 4;
    if (!lq_gltf_reserve(gltf, accessor, bytes))
        return NULL;
    g_autofree void *values = g_malloc0(MAX(bytes, 4));
    UnpackTarget target =
        indices ? (UnpackTarget){.indices = values} : (UnpackTarget){.floats = values};
    for (gsize i = 0; elements.first && i < layout->count; i++)
        copy_element(layout, elements.first + i * elements.stride, target, i);
    LqJson sparse = lq_gltf_get_object(accessor, "sparse");
    if (sparse.node && !apply_sparse(gltf, &sparse, layout, target))
        return NULL;
    return g_steal_pointer(&values);
}

static void zero_non_finite(LqGltfArray *array) {
    for (gsize i = 0; i < (gsize)array->count * array->width; i++)
        if (!isfinite(array->values[i])) {
            array->values[i] = 0;
            array->had_non_finite = TRUE;
        }
}

static gpointer make_array(LqGltf *gltf, const LqJson *accessor, gpointer data) {
    AccessorLayout layout;
    if (!read_layout(accessor, &layout))
        return NULL;
    LqGltfArray array = {layout.count, layout.width, unpack(gltf, accessor, &layout, FALSE)};
    if (!array.values)
        return NULL;
    zero_non_finite(&array);
    return g_memdup2(&array, sizeof array);
}

static void free_array(gpointer data) {
    g_autofree LqGltfArray *array = data;
    if (array)
        g_free(array->values);
}

const LqGltfArray *lq_gltf_get_floats(LqGltf *gltf, const LqJson *reference) {
    return lq_gltf_load_once(gltf, reference, LQ_GLTF_ACCESSORS, make_array, NULL, free_array);
}

gboolean lq_gltf_check_array(const LqJson *reference, const LqGltfArray *array, guint width,
                             gboolean must_be_finite) {
    if (array->width != width)
        lq_json_report(reference, LQ_PROBLEM_WRONG_TYPE,
                       _("the accessor has %u numbers an element, where %u are needed"),
                       array->width, width);
    else if (must_be_finite && array->had_non_finite)
        lq_json_report(reference, LQ_PROBLEM_BAD_VALUE,
                       _("the accessor holds a number that is not finite"));
    else
        return TRUE;
    return FALSE;
}

const LqGltfArray *lq_gltf_get_finite(LqGltf *gltf, const LqJson *reference, guint width) {
    const LqGltfArray *array = lq_gltf_get_floats(gltf, reference);
    return array && lq_gltf_check_array(reference, array, width, TRUE) ? array : NULL;
}

gboolean lq_gltf_unpack_draco(LqGltf *gltf, const LqJson *reference, LqDracoMesh *mesh, guint id,
                              LqGltfArray *out) {
    LqJson accessor = lq_gltf_resolve(reference, &gltf->lists[LQ_GLTF_ACCESSORS]);
    AccessorLayout layout;
    if (!accessor.node || !read_layout(&accessor, &layout))
        return FALSE;
    /* Exporters are known to leave the count from before compression in the accessor. */
    guint count = lq_draco_mesh_count_vertices(mesh);
    gsize total = (gsize)count * layout.width;
    if (!lq_gltf_reserve(gltf, reference, total * sizeof(float)))
        return FALSE;
    g_autofree float *values = g_new0(float, total + 1);
    gboolean is_integer = FALSE;
    if (!lq_draco_mesh_get_attribute(mesh, id, layout.width, values, &is_integer)) {
        lq_json_report(reference, LQ_PROBLEM_SYNTAX,
                       _("the Draco data has no valid attribute %u of %u numbers"), id,
                       layout.width);
        return FALSE;
    }
    for (gsize i = 0; is_integer && i < total; i++)
        values[i] = (float)normalize(&layout, values[i]);
    *out = (LqGltfArray){count, layout.width, g_steal_pointer(&values)};
    zero_non_finite(out);
    return TRUE;
}

guint32 *lq_gltf_read_indices(LqGltf *gltf, const LqJson *reference, guint *count) {
    LqJson accessor = lq_gltf_resolve(reference, &gltf->lists[LQ_GLTF_ACCESSORS]);
    AccessorLayout layout;
    if (!accessor.node || !read_layout(&accessor, &layout) || !expect_unsigned(&accessor, &layout))
        return NULL;
    *count = layout.count;
    return unpack(gltf, &accessor, &layout, TRUE);
}
