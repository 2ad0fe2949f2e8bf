/* Finds the objects of an FBX, and connects them. */
#include "fbx.h"

static const char *keep_text(const LqFbx *fbx, LqText text) {
    return g_string_chunk_insert_len(fbx->names, text.at, text.end - text.at);
}

/* NULL if the record has none. */
static GHashTable *index_properties(const LqFbx *fbx, const LqFbxRecord *owner) {
    const LqFbxRecord *list = lq_fbx_find(owner, "Properties70");
    GHashTable *table = list ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    if (table)
        g_ptr_array_add(fbx->tables, table);
    LQ_EACH_RECORD (property, list, "P")
        g_hash_table_insert(table, (gpointer)keep_text(fbx, lq_fbx_get_text(property, 0)),
                            (gpointer)property);
    return table;
}

/* Each class to the properties that its objects need not state. */
static GHashTable *index_templates(const LqFbx *fbx) {
    GHashTable *templates = g_hash_table_new(g_str_hash, g_str_equal);
    LQ_EACH_RECORD (type, lq_fbx_find(fbx->root, "Definitions"), "ObjectType")
        g_hash_table_insert(templates, (gpointer)keep_text(fbx, lq_fbx_get_text(type, 0)),
                            index_properties(fbx, lq_fbx_find(type, "PropertyTemplate")));
    return templates;
}

/* Binary has the class after a zero. Text has it before "::", and escapes quotation marks. */
static const char *read_name(const LqFbx *fbx, LqText text) {
    const char *name = keep_text(fbx, text), *colons = strstr(name, "::");
    if (!colons || strlen(name) != (gsize)(text.end - text.at))
        return name;
    g_autoptr(GString) plain = g_string_new(colons + 2);
    g_string_replace(plain, "&quot;", "\"", 0);
    return g_string_chunk_insert(fbx->names, plain->str);
}

static void free_object(gpointer data) {
    g_autofree LqFbxObject *object = data;
    g_array_unref(object->sources);
    g_clear_pointer(&object->drivers, g_hash_table_unref);
    g_clear_pointer(&object->content, g_bytes_unref);
    g_clear_pointer(&object->curve, lq_key_curve_free);
}

static void add_object(LqFbx *fbx, const LqFbxRecord *record, GHashTable *templates,
                       GHashTable *ids) {
    LqFbxObject *object = g_new(LqFbxObject, 1);
    *object = (LqFbxObject){
        lq_fbx_get_id(record, 0),
        record,
        record ? keep_text(fbx, record->name) : "",
        read_name(fbx, lq_fbx_get_text(record, 1)),
        keep_text(fbx, lq_fbx_get_text(record, 2)),
        index_properties(fbx, record),
        .sources = g_array_new(FALSE, FALSE, sizeof(LqFbxLink)),
        .index = LQ_NONE,
    };
    object->defaults = g_hash_table_lookup(templates, object->class);
    g_ptr_array_add(fbx->objects, object);
    if (lq_fbx_is(object, "Video", NULL))
        g_ptr_array_add(fbx->videos, object);
    if (!record || object->id != 0)
        g_hash_table_replace(ids, &object->id, object);
}

/* A model with two parents could be part of a cycle. */
static gboolean connect_objects(LqFbx *fbx, GHashTable *ids) {
    LQ_EACH_RECORD (connection, lq_fbx_find(fbx->root, "Connections"), "C") {
        LqFbxObject *source = g_hash_table_lookup(ids, &(gint64){lq_fbx_get_id(connection, 1)});
        LqFbxObject *target = g_hash_table_lookup(ids, &(gint64){lq_fbx_get_id(connection, 2)});
        LqFbxLink link = {source, keep_text(fbx, lq_fbx_get_text(connection, 3))};
        if (!source || !target || !source->record)
            continue;
        g_array_append_val(target->sources, link);
        gboolean is_child = lq_fbx_is(source, "Model", NULL) && !*link.property &&
                            (!target->record || lq_fbx_is(target, "Model", NULL));
        if (is_child && source->parent)
            return lq_conversion_refuse(fbx->conversion, 0, fbx->error,
                                        _("the node \"%s\" has two parents"), source->name);
        if (is_child || (lq_fbx_is(source, "AnimationLayer", NULL) &&
                         lq_fbx_is(target, "AnimationStack", NULL)))
            source->parent = target;
    }
    return TRUE;
}

static gboolean was_made_by(const LqFbx *fbx, const char *program) {
    const LqFbxRecord *header = lq_fbx_find(fbx->root, "FBXHeaderExtension");
    LqFbxObject about = {.properties = index_properties(fbx, lq_fbx_find(header, "SceneInfo"))};
    const LqFbxRecord *name = lq_fbx_find_property(&about, "Original|ApplicationName");
    return strstr(keep_text(fbx, lq_fbx_get_text(name, LQ_FBX_FIRST_VALUE)), program) != NULL;
}

gboolean lq_fbx_open(LqFbx *fbx, LqConversion *conversion, LqText file, GError **error) {
    *fbx = (LqFbx){
        conversion,
        lq_fbx_parse(conversion, file, error),
        g_ptr_array_new_with_free_func(free_object),
        g_ptr_array_new(),
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref),
        g_string_chunk_new(4096),
        .no_material.index = LQ_NONE,
        .signals = lq_signals_new(conversion),
        .meshes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .decays = g_array_new(FALSE, FALSE, sizeof(LqLampDecay)),
        .error = error,
    };
    if (!fbx->root)
        return FALSE;
    if (!lq_fbx_find(fbx->root, "Connections"))
        return lq_conversion_refuse(conversion, 0, error,
                                    _("the file is cut short: it has no \"%s\""), "Connections");
    fbx->settings.properties = index_properties(fbx, lq_fbx_find(fbx->root, "GlobalSettings"));
    fbx->is_from_blender = was_made_by(fbx, "Blender");
    g_autoptr(GHashTable) templates = index_templates(fbx);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_int64_hash, g_int64_equal);
    add_object(fbx, NULL, templates, ids);
    LQ_EACH_RECORD (record, lq_fbx_find(fbx->root, "Objects"), NULL)
        add_object(fbx, record, templates, ids);
    return connect_objects(fbx, ids);
}

void lq_fbx_clear(LqFbx *fbx) {
    lq_fbx_record_free(fbx->root);
    g_ptr_array_unref(fbx->objects);
    g_ptr_array_unref(fbx->videos);
    g_ptr_array_unref(fbx->tables);
    g_string_chunk_free(fbx->names);
    lq_signals_clear(&fbx->signals);
    g_hash_table_unref(fbx->meshes);
    g_array_unref(fbx->decays);
}

gboolean lq_fbx_refuse_object(const LqFbx *fbx, const LqFbxObject *object) {
    return lq_conversion_refuse(fbx->conversion, 0, fbx->error, _("the %s \"%s\" is damaged"),
                                object->class, object->name);
}

gboolean lq_fbx_is(const LqFbxObject *object, const char *class, const char *subclass) {
    return g_str_equal(object->class, class) &&
           (!subclass || g_str_equal(object->subclass, subclass));
}

LqFbxObject *lq_fbx_find_source(const LqFbxObject *object, const char *class,
                                const char *subclass) {
    LQ_EACH_IN_ARRAY (const LqFbxLink, link, object->sources)
        if (lq_fbx_is(link->object, class, subclass))
            return link->object;
    return NULL;
}

GPtrArray *lq_fbx_list_sources(const LqFbxObject *object, const char *class, const char *subclass) {
    GPtrArray *found = g_ptr_array_new();
    LQ_EACH_IN_ARRAY (const LqFbxLink, link, object->sources)
        if (!*link->property && lq_fbx_is(link->object, class, subclass))
            g_ptr_array_add(found, link->object);
    return found;
}

const LqFbxRecord *lq_fbx_find_property(const LqFbxObject *object, const char *name) {
    const LqFbxRecord *own =
        object->properties ? g_hash_table_lookup(object->properties, name) : NULL;
    return own || !object->defaults ? own : g_hash_table_lookup(object->defaults, name);
}

double lq_fbx_get_setting(const LqFbxObject *object, const char *name, double fallback) {
    return lq_fbx_get_number(lq_fbx_find_property(object, name), LQ_FBX_FIRST_VALUE, fallback);
}
