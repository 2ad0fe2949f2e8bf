/* An FBX's tree of models, and what they hold. */
#include "fbx.h"

enum { LEVEL_HIDDEN = 2 };

/* Three settings say which of the file's axes is right, up and towards the viewer. */
static LqMat4 read_axes(LqFbx *fbx) {
    static const char *const names[][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double metres = lq_fbx_get_setting(&fbx->settings, "UnitScaleFactor", 100) / 100;
    fbx->metres = isnormal(metres) && metres > 0 ? metres : 1;
    LqMat4 placement = {.m[15] = 1};
    for (guint row = 0; row < 3; row++) {
        double axis = lq_fbx_get_setting(&fbx->settings, names[row][0], row);
        placement.m[4 * (guint)CLAMP(axis, 0, 2) + row] =
            copysign(fbx->metres, lq_fbx_get_setting(&fbx->settings, names[row][1], 1));
    }
    if (lq_mat4_determinant(&placement) == 0)
        placement = (LqMat4){{fbx->metres, [5] = fbx->metres, [10] = fbx->metres, [15] = 1}};
    fbx->up = (LqVec3){placement.m[1], placement.m[5], placement.m[9]};
    return placement;
}

/* Luseq has no levels of detail, so it takes the finest that is not switched off. */
static const LqFbxObject *choose_level(const LqFbxObject *group, const GPtrArray *levels) {
    LQ_EACH_POINTER (const LqFbxObject, level, levels) {
        g_autofree char *name = g_strdup_printf("DisplayLevels|Level%u", level_at);
        if (lq_fbx_get_setting(group, name, 0) != LEVEL_HIDDEN)
            return level;
    }
    return NULL;
}

static gboolean add_children(LqFbx *fbx, const LqFbxObject *parent, guint depth) {
    g_autoptr(GPtrArray) children = lq_fbx_list_sources(parent, "Model", NULL);
    const LqFbxObject *group = lq_fbx_find_source(parent, "NodeAttribute", "LodGroup");
    const LqFbxObject *level = group ? choose_level(group, children) : NULL;
    if (depth > LQ_MAX_NODE_DEPTH)
        return lq_conversion_refuse(fbx->conversion, 0, fbx->error,
                                    _("its nodes are nested more than %d deep"), LQ_MAX_NODE_DEPTH);
    LQ_EACH_POINTER (LqFbxObject, child, children) {
        if (group && child != level)
            continue;
        lq_fbx_add_node(fbx, child, parent->index);
        if (!add_children(fbx, child, depth + 1))
            return FALSE;
    }
    return TRUE;
}

/* Maya keys the visibility of a group's levels to show one at a time. */
static void signal_visibility(const LqSignal *signal, const LqInstant *at, double value[4]) {
    gboolean is_visible = TRUE;
    for (const LqFbxObject *model = signal->data; model->record; model = model->parent) {
        if (!lq_fbx_find_source(model->parent, "NodeAttribute", "LodGroup"))
            is_visible &= lq_fbx_get(model, "Visibility", 1, at) >= 0.5 &&
                          lq_fbx_get_setting(model, "Show", 1) != 0;
        if (lq_fbx_get_setting(model, "Visibility Inheritance", 1) == 0)
            break;
    }
    value[0] = is_visible;
}

static gboolean is_zero(const double value[4]) {
    return value[0] == 0;
}

/* Unlike in glTF, neither the geometric transform nor being hidden need pass to a model's children.
 * A mesh that has either goes into a child of its own. */
static gboolean add_mesh(LqFbx *fbx, const LqFbxObject *model, const LqFbxObject *geometry) {
    LqModelData *result = &fbx->conversion->model;
    LqSignal visibility = {model->index, LQ_MODEL_VISIBLE, signal_visibility, model};
    LqTransform geometric = lq_fbx_get_geometric(model);
    LqMat4 matrix = lq_mat4_from_transform(&geometric);
    gboolean hides = lq_signals_ever(&fbx->signals, &visibility, is_zero);
    if (!lq_mat4_equal(&matrix, &LQ_MAT4_IDENTITY) ||
        (hides && lq_fbx_find_source(model, "Model", NULL)) ||
        ((LqModelNode *)result->nodes->pdata[model->index])->mesh != LQ_NONE) {
        g_autofree char *name = g_strconcat(model->name, " mesh", NULL);
        visibility.node = lq_model_add_node(result, model->index, name);
        ((LqModelNode *)result->nodes->pdata[visibility.node])->local = geometric;
    }
    if (hides)
        lq_signals_add(&fbx->signals, visibility);
    return lq_fbx_add_mesh(fbx, model, geometry, visibility.node);
}

static gboolean add_content(LqFbx *fbx, const LqFbxObject *model, const LqFbxObject *object) {
    if (lq_fbx_is(object, "NodeAttribute", "Camera"))
        lq_fbx_add_camera(fbx, model, object);
    if (lq_fbx_is(object, "NodeAttribute", "Light") &&
        lq_fbx_get_setting(object, "CastLightOnObject", 1) != 0)
        lq_signals_add(&fbx->signals, (LqSignal){lq_fbx_add_light(fbx, model, object),
                                                 LQ_MODEL_VISIBLE, signal_visibility, model});
    if (lq_fbx_is(object, "Geometry", "Mesh") || lq_fbx_is(object, "Geometry", "Line"))
        return add_mesh(fbx, model, object);
    const char *const surfaces[] = {"NurbsSurface", "TrimNurbsSurface", "Nurb", "Patch", NULL};
    return !lq_fbx_is(object, "Geometry", NULL) || !g_strv_contains(surfaces, object->subclass) ||
           lq_conversion_refuse_surfaces(fbx->conversion, object->subclass, fbx->error);
}

/* Of the models that have nodes. */
static gboolean add_contents(LqFbx *fbx) {
    LQ_EACH_POINTER (const LqFbxObject, model, fbx->objects)
        LQ_EACH_IN_ARRAY (const LqFbxLink, link, model->sources)
            if (model->index != LQ_NONE && !*link->property && lq_fbx_is(model, "Model", NULL) &&
                !add_content(fbx, model, link->object))
                return FALSE;
    return TRUE;
}

gboolean lq_fbx_read(LqConversion *conversion, GBytes *bytes, GError **error) {
    g_auto(LqFbx) fbx = {0};
    if (!lq_fbx_open(&fbx, conversion, lq_text_from_bytes(bytes), error) ||
        !lq_fbx_read_animation(&fbx))
        return FALSE;
    LqFbxObject *root = fbx.objects->pdata[0];
    LqMat4 placement = read_axes(&fbx);
    root->index = lq_model_add_node(&conversion->model, LQ_NONE, "RootNode");
    ((LqModelNode *)conversion->model.nodes->pdata[root->index])->matrix =
        g_memdup2(&placement, sizeof placement);
    if (!add_children(&fbx, root, 0) || !add_contents(&fbx) ||
        !lq_signals_bake(&fbx.signals, error))
        return FALSE;
    lq_lamps_reach_model(&conversion->model, fbx.decays);
    return TRUE;
}
