/* Writes an OBJ in the few forms that assimp reads rightly. */
#include "mtl.h"
#include "obj.h"
#include "tint.h"

#define LIBRARY_NAME "materials.mtl"

typedef struct {
    const LqObj *obj;
    LqMtl *mtl;
    GString *copy;
    gboolean has_tint_uvs; /* one for each position; see lq_tint_make_uv */
} ObjWriter;

static const LqObjEntry *get_entry(const LqObj *obj, LqObjList list, guint index) {
    return &g_array_index(obj->lists[list], LqObjEntry, index);
}

static const LqObjStatement *get_statement(const LqObj *obj, guint index) {
    return &g_array_index(obj->statements, LqObjStatement, index);
}

static void put_numbers(GString *copy, const char *before, const float *numbers, guint count) {
    g_string_append(copy, before);
    for (guint i = 0; i < count; i++)
        lq_text_append_number(copy, (double)numbers[i]);
}

/* assimp needs a colour for every position or for none. */
static void put_color(const ObjWriter *writer, const LqObjEntry *entry) {
    float color[3] = {1, 1, 1}, uv[2];
    if (entry->has_color) {
        memcpy(color, entry->color, sizeof color);
        lq_tint_normalize(color, writer->obj->brightest, FALSE);
    }
    put_numbers(writer->copy, "", color, 3);
    lq_tint_make_uv(color, uv);
    if (writer->has_tint_uvs)
        put_numbers(writer->copy, "\nvt", uv, 2);
}

static void put_list(const ObjWriter *writer, LqObjList list, const char *keyword,
                     const double origin[3]) {
    for (guint i = 0; i < writer->obj->lists[list]->len; i++) {
        const LqObjEntry *entry = get_entry(writer->obj, list, i);
        g_string_append(writer->copy, keyword);
        for (int axis = 0; axis < (list == LQ_OBJ_UVS ? 2 : 3); axis++)
            lq_text_append_number(writer->copy, entry->point[axis] - origin[axis]);
        if (list == LQ_OBJ_POSITIONS && writer->obj->has_colors)
            put_color(writer, entry);
        g_string_append_c(writer->copy, '\n');
    }
}

/* assimp shifts an element's indices into a list if one of its corners has none. */
static gboolean all_name(const LqObj *obj, const LqObjCorner *corners, guint count,
                         LqObjList list) {
    for (guint i = 0; i < count; i++)
        if (!corners[i].indices[list])
            return FALSE;
    return obj->lists[list]->len > 0;
}

/* A point can have only a position. */
static void put_element(const ObjWriter *writer, const LqObjCorner *corners, guint count) {
    GString *copy = writer->copy;
    gboolean has_uvs =
        count > 1 && (writer->has_tint_uvs || all_name(writer->obj, corners, count, LQ_OBJ_UVS));
    gboolean has_normals = count > 1 && all_name(writer->obj, corners, count, LQ_OBJ_NORMALS);
    g_string_append(copy, count == 1 ? "p" : count == 2 ? "l" : "f");
    for (guint i = 0; i < count; i++) {
        const guint32 *indices = corners[i].indices;
        lq_text_append_whole(g_string_append_c(copy, ' '), indices[LQ_OBJ_POSITIONS]);
        if (has_uvs || has_normals)
            g_string_append_c(copy, '/');
        if (has_uvs)
            lq_text_append_whole(copy,
                                 indices[writer->has_tint_uvs ? LQ_OBJ_POSITIONS : LQ_OBJ_UVS]);
        if (has_normals)
            lq_text_append_whole(g_string_append_c(copy, '/'), indices[LQ_OBJ_NORMALS]);
    }
    g_string_append_c(copy, '\n');
}

/* A line goes segment by segment, since assimp loses the colours of a longer one. */
static void put_elements(const ObjWriter *writer, const LqObjStatement *statement) {
    const LqObjCorner *corners =
        &g_array_index(writer->obj->corners, LqObjCorner, statement->corners.first);
    guint count = statement->corners.count;
    guint size = statement->kind == LQ_OBJ_POINTS ? 1 : statement->kind == LQ_OBJ_LINE ? 2 : count;
    for (guint i = 0; i + size <= count; i++)
        put_element(writer, corners + i, size);
}

/* A backslash must not end it, or assimp joins the next line to it. */
static void put_name(GString *copy, const char *keyword, LqText name) {
    g_string_append(copy, keyword);
    for (LqText word; lq_text_take_word(&name, &word);) {
        g_autofree char *valid = g_utf8_make_valid(word.at, word.end - word.at);
        g_string_append(g_string_append_c(copy, ' '), valid);
    }
    g_string_append(copy, copy->str[copy->len - 1] == '\\' ? " \n" : "\n");
}

static void put_material(const ObjWriter *writer, const char *name) {
    g_string_append_printf(writer->copy, "usemtl %u\n", lq_mtl_use(writer->mtl, name));
}

static void put_statement(const ObjWriter *writer, const LqObjStatement *statement) {
    if (statement->kind <= LQ_OBJ_FACE) {
        put_elements(writer, statement);
    } else if (statement->kind == LQ_OBJ_MATERIAL) {
        g_autofree char *name = lq_text_dup(statement->name);
        put_material(writer, name);
    } else if (statement->kind != LQ_OBJ_LIBRARY) {
        put_name(writer->copy, statement->kind == LQ_OBJ_OBJECT ? "o" : "g", statement->name);
    }
}

/* assimp makes a cloud of a file that has vertices and nothing else, but gives it a grey
 * material. */
static void put_cloud(const ObjWriter *writer) {
    if (!writer->obj->has_colors && lq_assimp_get_version() < LQ_ASSIMP_NEEDS_POINTS)
        return;
    put_material(writer, "");
    for (guint32 i = 0; i < writer->obj->lists[LQ_OBJ_POSITIONS]->len; i++)
        put_element(writer, &(LqObjCorner){{i + 1}}, 1);
}

static gboolean has_statement(const LqObj *obj, LqObjKind kind) {
    for (guint i = 0; i < obj->statements->len; i++)
        if (get_statement(obj, i)->kind == kind)
            return TRUE;
    return FALSE;
}

/* Until a "usemtl", assimp uses the MTL's last material. That suits only a file that names none. */
static void put_statements(const ObjWriter *writer) {
    if (has_statement(writer->obj, LQ_OBJ_MATERIAL) || writer->mtl->copy->len == 0)
        put_material(writer, "");
    for (guint i = 0; i < writer->obj->statements->len; i++)
        put_statement(writer, get_statement(writer->obj, i));
}

static void read_libraries(const LqObj *obj, LqMtl *mtl) {
    for (guint i = 0; i < obj->statements->len; i++)
        if (get_statement(obj, i)->kind == LQ_OBJ_LIBRARY) {
            g_autofree char *names = lq_text_dup(get_statement(obj, i)->name);
            lq_mtl_add_library(mtl, names);
        }
}

gboolean lq_obj_copy(const LqObj *obj, LqConversion *conversion, GString *copy, GError **error) {
    g_auto(LqMtl) mtl = lq_mtl_begin(conversion, obj->has_colors);
    read_libraries(obj, &mtl);
    gboolean is_cloud = obj->corners->len == 0;
    const ObjWriter writer = {obj, &mtl, copy,
                              obj->has_colors && !is_cloud && obj->lists[LQ_OBJ_UVS]->len == 0 &&
                                  conversion->maps->len == 0};
    g_string_append(copy, "mtllib " LIBRARY_NAME "\n");
    put_list(&writer, LQ_OBJ_POSITIONS, "v", conversion->origin);
    put_list(&writer, LQ_OBJ_UVS, "vt", (double[3]){0});
    put_list(&writer, LQ_OBJ_NORMALS, "vn", (double[3]){0});
    if (is_cloud)
        put_cloud(&writer);
    else
        put_statements(&writer);
    g_autofree char *library = lq_conversion_write(conversion, LIBRARY_NAME, mtl.copy, error);
    return library != NULL;
}
