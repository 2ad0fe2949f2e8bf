/* Turns the objects of a World file into nodes, shapes and placed models. */
#include "base/file-type.h"
#include "scene-builder.h"

static void add_mesh(LqSceneData *to, const LqMesh *mesh, guint first_material) {
    guint count = mesh->primitives.count;
    LqPrimitive *primitives =
        lq_scene_data_copy(to, mesh->primitives.items, count * sizeof(LqPrimitive));
    for (guint i = 0; i < count; i++)
        primitives[i].material += first_material;
    lq_scene_data_add(to->meshes, &(LqMesh){{primitives, count}});
}

static gboolean has_own_materials(const LqAsset *asset) {
    LQ_EACH_IN_ARRAY (const LqMaterial, material, asset->contents.materials)
        if (material->node != LQ_NONE)
            return TRUE;
    return FALSE;
}

/* Meshes, materials and images are added once, however often a model is placed, unless its nodes
 * have materials of their own. Call it before they are added. Returns the index of its first mesh.
 */
static guint add_asset(LqSceneBuilder *builder, LqAsset *asset) {
    guint known = 0;
    if (g_ptr_array_find(builder->store->assets, asset, &known) && !has_own_materials(asset))
        return g_array_index(builder->first_meshes, guint, known);
    LqSceneData *to = &builder->store->contents;
    const LqSceneData *from = &asset->contents;
    guint first_mesh = to->meshes->len;
    LQ_EACH_IN_ARRAY (LqMesh, mesh, from->meshes)
        add_mesh(to, mesh, to->materials->len);
    for (guint i = 0; i < from->materials->len; i++) {
        LqMaterial material = g_array_index(from->materials, LqMaterial, i);
        for (guint role = 0; role < LQ_TEXTURE_COUNT; role++)
            if (material.textures[role].image != LQ_NONE)
                material.textures[role].image += to->images->len;
        if (material.node != LQ_NONE)
            material.node += to->nodes->len;
        lq_scene_data_add(to->materials, &material);
    }
    LQ_EACH_IN_ARRAY (const LqTextureImage, image, from->images) {
        g_bytes_ref(image->bytes);
        lq_scene_data_add(to->images, image);
    }
    g_ptr_array_add(builder->store->assets, lq_asset_ref(asset));
    g_array_append_val(builder->first_meshes, first_mesh);
    return first_mesh;
}

static void add_skin(LqSceneData *to, LqSkin skin, guint first_node) {
    guint *joints = lq_scene_data_copy(to, skin.joints.items, skin.joints.count * sizeof(guint));
    for (guint i = 0; i < skin.joints.count; i++)
        joints[i] += first_node;
    skin.joints.items = joints;
    lq_scene_data_add(to->skins, &skin);
}

static LqModel make_model(LqSceneBuilder *builder, const LqAsset *asset, guint object) {
    guint count = asset->animations->len, first = builder->animations->len;
    if (count > 0 && !g_ptr_array_find(builder->animations, asset->animations->pdata[0], &first))
        g_ptr_array_extend(builder->animations, asset->animations, NULL, NULL);
    guint *indices = lq_scene_data_keep(&builder->store->contents, g_new(guint, count));
    for (guint i = 0; i < count; i++)
        indices[i] = first + i;
    return (LqModel){object, asset->sha256, {indices, count}};
}

void lq_scene_builder_add_model(LqSceneBuilder *builder, LqAsset *asset, guint object) {
    LqSceneData *to = &builder->store->contents;
    const LqSceneData *from = &asset->contents;
    guint first_mesh = add_asset(builder, asset), first_node = to->nodes->len;
    LqModel placed = make_model(builder, asset, object);
    guint model = lq_scene_data_add(builder->models, &placed);
    for (guint i = 0; i < from->nodes->len; i++) {
        LqNode node = g_array_index(from->nodes, LqNode, i);
        node.parent = node.parent == LQ_NONE ? object : node.parent + first_node;
        node.model = model;
        lq_scene_data_add(to->nodes, &node);
        if (object != LQ_NONE && !g_array_index(to->nodes, LqNode, object).factors)
            g_array_index(to->nodes, LqNode, object).factors = node.factors;
    }
    for (guint i = 0; i < from->drawables->len; i++) {
        LqDrawable drawable = g_array_index(from->drawables, LqDrawable, i);
        drawable.node += first_node;
        drawable.mesh += first_mesh;
        if (drawable.skin != LQ_NONE)
            drawable.skin += to->skins->len;
        lq_scene_data_add(to->drawables, &drawable);
    }
    LQ_EACH_IN_ARRAY (const LqSkin, skin, from->skins)
        add_skin(to, *skin, first_node);
}

static void add_shape(LqSceneData *to, const LqObject *object, guint node) {
    const LqObjectMaterial *wanted =
        object->material ? object->material : &lq_default_object_material;
    LqMaterial material = lq_material_get_default();
    material.factors = wanted->factors;
    material.alpha_mode = wanted->factors.opacity < 1 ? LQ_ALPHA_BLEND : LQ_ALPHA_OPAQUE;
    material.unlit = wanted->unlit;
    material.double_sided = wanted->double_sided || object->shape == LQ_BASIC_SHAPE_PLANE;
    LqPrimitive primitive = lq_basic_shape_get_primitive(object->shape);
    lq_scene_data_add(to->drawables, &(LqDrawable){node, to->meshes->len, LQ_NONE});
    add_mesh(to, &(LqMesh){{&primitive, 1}}, lq_scene_data_add(to->materials, &material));
    g_array_index(to->nodes, LqNode, node).factors = &wanted->factors;
}

typedef struct {
    LqSceneBuilder *builder;
    const LqWorldFile *file;
    GHashTable *nodes;   /* id to node, for the objects added so far */
    GHashTable *refused; /* paths of models that have been reported */
    gboolean is_full;
} ObjectLoader;

static LqAsset *find_asset(const LqScenePrivate *store, const char *path, guint scene,
                           const char *variant) {
    for (guint i = 0; store && i < store->assets->len; i++) {
        LqAsset *asset = store->assets->pdata[i];
        if (asset->scene == scene && g_strcmp0(asset->variant, variant) == 0 &&
            g_str_equal(asset->path, path))
            return lq_asset_ref(asset);
    }
    return NULL;
}

G_GNUC_PRINTF(4, 5)
static LqProblem *report_model(const ObjectLoader *loader, const LqObject *object,
                               LqProblemKind kind, const char *format, ...) {
    g_autofree char *place = g_strdup_printf("objects[\"%s\"].model", object->id);
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem = lq_problems_add_va(loader->builder->problems, kind, loader->file->path,
                                            place, format, arguments);
    va_end(arguments);
    return lq_problem_add_id(problem, object->id);
}

static LqAsset *read_asset(const ObjectLoader *loader, const LqObject *object, const char *path,
                           guint scene) {
    const LqSceneBuilder *builder = loader->builder;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = lq_source_read(builder->source, path, LQ_MAX_FILE_BYTES, &error);
    if (!bytes) {
        report_model(loader, object, LQ_PROBLEM_UNREADABLE, "%s: %s", path, error->message);
        return NULL;
    }
    if (!lq_file_type_check(path, bytes, LQ_EXPECT_MODEL, builder->problems))
        return NULL;
    if (!lq_asset_is_gltf(path, bytes)) {
        lq_problem_set_repair(report_model(loader, object, LQ_PROBLEM_UNSUPPORTED,
                                           _("%s is not a .gltf or .glb file"), path),
                              _("`luseq new` converts OBJ, FBX, PLY, STL and COLLADA to .glb."));
        return NULL;
    }
    return lq_asset_parse_variant(bytes, path, scene, object->variant, builder->source,
                                  builder->cancellable, builder->problems);
}

static void check_variant(const ObjectLoader *loader, const LqObject *object,
                          const LqAsset *asset) {
    g_autoptr(GString) names = g_string_new(NULL);
    LQ_EACH (name, asset->variants) {
        if (g_str_equal(*name, object->variant))
            return;
        g_string_append_printf(names, "%s\"%s\"", names->len > 0 ? ", " : "", *name);
    }
    /* A World that has no file yet has no place to point at. */
    const char *file = loader->file->path;
    g_autofree char *place = file ? g_strdup_printf("objects[\"%s\"].variant", object->id) : NULL;
    LqProblem *problem = lq_problem_add_id(
        lq_problems_add(loader->builder->problems, LQ_PROBLEM_BAD_REFERENCE,
                        file ? file : asset->path, place,
                        _("the model has no material variant \"%s\""), object->variant),
        object->id);
    if (names->len > 0)
        lq_problem_set_repair(problem, _("Use one of: %s"), names->str);
    else
        lq_problem_set_repair(problem, _("It has no variants, so name none."));
}

static void add_model(ObjectLoader *loader, const LqObject *object, guint node) {
    LqSceneBuilder *builder = loader->builder;
    g_autofree char *path = lq_world_file_resolve_path(loader->file, object->model);
    guint scene = object->scene ? *object->scene : LQ_NONE;
    if (loader->is_full || g_hash_table_contains(loader->refused, path))
        return;
    g_autoptr(LqAsset) asset = find_asset(builder->store, path, scene, object->variant);
    if (!asset)
        asset = find_asset(builder->previous, path, scene, object->variant);
    if (!asset)
        asset = read_asset(loader, object, path, scene);
    if (!asset) {
        g_hash_table_add(loader->refused, g_steal_pointer(&path));
        return;
    }
    if (object->variant)
        check_variant(loader, object, asset);
    guint objects_left = loader->file->objects.count - g_hash_table_size(loader->nodes);
    loader->is_full = node + objects_left + asset->contents.nodes->len >= LQ_MAX_NODES;
    if (loader->is_full)
        report_model(loader, object, LQ_PROBLEM_LIMIT,
                     _("with this model the World would have more than %d nodes"), LQ_MAX_NODES);
    else
        lq_scene_builder_add_model(builder, asset, node);
}

static void add_object(ObjectLoader *loader, const LqObject *object) {
    LqSceneData *to = &loader->builder->store->contents;
    LqNode node = lq_default_node;
    node.id = object->id;
    node.name = object->notes.name;
    if (object->parent)
        node.parent = GPOINTER_TO_UINT(g_hash_table_lookup(loader->nodes, object->parent));
    node.local = object->local;
    node.local.rotation = lq_quat_normalize(object->local.rotation);
    node.visible = object->visible;
    node.light = object->light ? &object->light->light : NULL;
    node.factors = object->material ? &object->material->factors : NULL;
    node.properties = object->properties;
    guint index = lq_scene_data_add(to->nodes, &node);
    g_hash_table_insert(loader->nodes, (gpointer)object->id, GUINT_TO_POINTER(index));
    guint first_drawable = to->drawables->len;
    if (object->shape)
        add_shape(to, object, index);
    if (object->model)
        add_model(loader, object, index);
    for (guint i = first_drawable; i < to->drawables->len; i++)
        g_array_index(to->drawables, LqDrawable, i).is_shadowless = !object->casts_shadow;
}

void lq_scene_builder_add_objects(LqSceneBuilder *builder, const LqWorldFile *file) {
    g_autoptr(GHashTable) objects = g_hash_table_new(lq_id_hash, lq_id_equal);
    g_autoptr(GHashTable) nodes = g_hash_table_new(lq_id_hash, lq_id_equal);
    g_autoptr(GHashTable) refused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ObjectLoader loader = {builder, file, nodes, refused};
    LQ_EACH (object, file->objects)
        g_hash_table_insert(objects, (gpointer)object->id, (gpointer)object);

    /* In the file's order, except that a parent is added before its children. */
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    LQ_EACH (object, file->objects) {
        for (const LqObject *next = object; next && !g_hash_table_contains(nodes, next->id);
             next = next->parent ? g_hash_table_lookup(objects, next->parent) : NULL)
            g_ptr_array_add(stack, (gpointer)next);
        while (stack->len > 0)
            add_object(&loader, g_ptr_array_steal_index(stack, stack->len - 1));
    }
}
