/* A COLLADA file's tree of nodes, with their cameras and lights. */
#include "camera/camera.h"
#include "collada.h"

#define MAX_NODES 1000000
/* For a camera that gives only its width. */
#define USUAL_ASPECT (16.0 / 9)

/* An <instance_geometry> or <instance_controller>, which waits until all joints have their nodes.
 */
typedef struct {
    const xmlNode *element;
    guint node;
} MeshInstance;

static void signal_number(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const LqCollada *collada = lq_collada_get_reader(signal->data);
    value[0] = lq_collada_get(collada, signal->data, 0, 1, at);
    value[0] = signal->property == LQ_MODEL_VISIBLE ? value[0] >= 0.5
                                                    : fmax(value[0] * collada->metres, 1e-6);
}

/* What a size across the picture is divided by, to give the size up it. Blender calls its longer
 * side the width. */
static double get_width_divisor(const xmlNode *lens, const LqInstant *at) {
    const LqCollada *collada = lq_collada_get_reader(lens);
    return fmax(lq_collada_get(collada, lq_xml_find(lens, "aspect_ratio"), 0, USUAL_ASPECT, at),
                collada->is_from_blender ? 1 : 1e-3);
}

/* Blender moves the view right and up, in widths, and says so among the camera's extras. */
static void signal_shift(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const xmlNode *lens = signal->data, *camera = lens->parent->parent->parent;
    gboolean is_x = signal->property == LQ_MODEL_LENS_SHIFT_X;
    double widths =
        lq_collada_get(lq_collada_get_reader(lens),
                       lq_xml_search(camera, NULL, is_x ? "shiftx" : "shifty"), 0, 0, at);
    value[0] = (is_x ? 0 - widths : widths) * get_width_divisor(lens, at);
}

static void signal_extent(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const xmlNode *lens = signal->data;
    const LqCollada *collada = lq_collada_get_reader(lens);
    gboolean is_flat = lq_xml_is(lens, "orthographic");
    const xmlNode *height = lq_xml_find(lens, is_flat ? "ymag" : "yfov");
    double divisor = height ? 1 : get_width_divisor(lens, at);
    double size = lq_collada_get(
        collada, height ? height : lq_xml_find(lens, is_flat ? "xmag" : "xfov"), 0, 45, at);
    value[0] =
        is_flat ? size * collada->metres / divisor : 2 * atan(tan(lq_radians(size) / 2) / divisor);
}

static void add_camera(LqCollada *collada, const xmlNode *camera, guint index) {
    const xmlNode *lens =
        lq_xml_find(lq_xml_find(lq_xml_find(camera, "optics"), "technique_common"), NULL);
    LqModelNode *node = collada->conversion->model.nodes->pdata[index];
    if (!lens || node->lens)
        return;
    node->lens = g_memdup2(&lq_default_lens, sizeof lq_default_lens);
    node->lens->projection =
        lq_xml_is(lens, "orthographic") ? LQ_PROJECTION_ORTHOGRAPHIC : LQ_PROJECTION_PERSPECTIVE;
    lq_signals_add(&collada->signals, (LqSignal){index, LQ_MODEL_LENS_EXTENT, signal_extent, lens});
    for (LqModelProperty axis = LQ_MODEL_LENS_SHIFT_X; axis <= LQ_MODEL_LENS_SHIFT_Y; axis++)
        lq_signals_add(&collada->signals, (LqSignal){index, axis, signal_shift, lens});
    for (LqModelProperty plane = LQ_MODEL_LENS_NEAR; plane <= LQ_MODEL_LENS_FAR; plane++) {
        const xmlNode *distance = lq_xml_find(lens, plane == LQ_MODEL_LENS_NEAR ? "znear" : "zfar");
        if (distance)
            lq_signals_add(&collada->signals, (LqSignal){index, plane, signal_number, distance});
    }
}

static LqLightType get_light_type(const xmlNode *kind) {
    return lq_xml_is(kind, "directional") ? LQ_LIGHT_DIRECTIONAL
           : lq_xml_is(kind, "spot")      ? LQ_LIGHT_SPOT
                                          : LQ_LIGHT_POINT;
}

/* Its colour holds its strength too. */
static void signal_light(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const LqCollada *collada = lq_collada_get_reader(signal->data);
    LqVec3 color = lq_collada_get_vec3(collada, lq_xml_find(signal->data, "color"), 0, at);
    double strength = fmax(fmax(color.x, 1e-9), fmax(color.y, color.z));
    if (signal->property == LQ_MODEL_LIGHT_COLOR)
        lq_put_vec3(value, lq_vec3_scale(color, 1 / strength));
    else
        value[0] =
            strength * lq_light_get_unit(get_light_type(signal->data), collada->is_from_blender);
}

static void signal_cone(const LqSignal *signal, const LqInstant *at, double value[4]) {
    double angle = lq_collada_get(lq_collada_get_reader(signal->data),
                                  lq_xml_find(signal->data, "falloff_angle"), 0, 180, at);
    value[0] = lq_radians(CLAMP(angle, 0.1, 180)) / 2 *
               (signal->property == LQ_MODEL_LIGHT_INNER_CONE ? 0.85 : 1);
}

/* An ambient light belongs to the World. */
static void add_light(LqCollada *collada, const xmlNode *light, guint index) {
    const xmlNode *kind = lq_xml_find(lq_xml_find(light, "technique_common"), NULL);
    LqModelNode *node = collada->conversion->model.nodes->pdata[index];
    if (!kind || node->light || lq_xml_is(kind, "ambient"))
        return;
    node->light = g_memdup2(&lq_default_light, sizeof lq_default_light);
    node->light->type = get_light_type(kind);
    for (LqModelProperty cone = LQ_MODEL_LIGHT_INNER_CONE;
         node->light->type == LQ_LIGHT_SPOT && cone <= LQ_MODEL_LIGHT_OUTER_CONE; cone++)
        lq_signals_add(&collada->signals, (LqSignal){index, cone, signal_cone, kind});
    lq_signals_add(&collada->signals, (LqSignal){index, LQ_MODEL_LIGHT_COLOR, signal_light, kind});
    lq_signals_add(&collada->signals,
                   (LqSignal){index, LQ_MODEL_LIGHT_INTENSITY, signal_light, kind});
    double linear =
        lq_collada_get(collada, lq_xml_find(kind, "linear_attenuation"), 0, 0, LQ_AT_REST);
    double square =
        lq_collada_get(collada, lq_xml_find(kind, "quadratic_attenuation"), 0, 0, LQ_AT_REST);
    LqLampDecay lamp = {index, square > 0 ? 2 : linear > 0,
                        collada->metres / (square > 0   ? sqrt(square)
                                           : linear > 0 ? linear
                                                        : 1)};
    if (node->light->type != LQ_LIGHT_DIRECTIONAL && !collada->is_from_blender)
        g_array_append_val(collada->decays, lamp);
}

static void add_visibility(LqCollada *collada, const xmlNode *element, guint index) {
    LQ_EACH_ELEMENT (extra, element, "extra")
        if (lq_xml_search(extra, NULL, "visibility")) {
            lq_signals_add(&collada->signals, (LqSignal){index, LQ_MODEL_VISIBLE, signal_number,
                                                         lq_xml_search(extra, NULL, "visibility")});
            break;
        }
}

static gboolean add_contents(LqCollada *collada, const xmlNode *parent, guint index, guint depth,
                             GArray *meshes);

static gboolean add_node(LqCollada *collada, const xmlNode *element, guint parent, guint depth,
                         GArray *meshes) {
    LqModelData *model = &collada->conversion->model;
    if (depth > LQ_MAX_NODE_DEPTH)
        return lq_conversion_refuse(collada->conversion, 0, collada->error,
                                    _("its nodes are nested more than %d deep"), LQ_MAX_NODE_DEPTH);
    if (model->nodes->len >= MAX_NODES)
        return lq_conversion_refuse(collada->conversion, 0, collada->error,
                                    _("it has more than %d nodes"), MAX_NODES);
    guint index = lq_collada_add_node(collada, element, parent);
    g_hash_table_insert(collada->indices, (gpointer)element, GUINT_TO_POINTER(index + 1));
    add_visibility(collada, element, index);
    return add_contents(collada, element, index, depth + 1, meshes);
}

static gboolean add_contents(LqCollada *collada, const xmlNode *parent, guint index, guint depth,
                             GArray *meshes) {
    LQ_EACH_ELEMENT (child, parent, NULL) {
        const xmlNode *named = lq_collada_resolve(collada, lq_xml_get(child, "url"));
        if (lq_xml_is(child, "instance_geometry") || lq_xml_is(child, "instance_controller"))
            g_array_append_vals(meshes, &(MeshInstance){child, index}, 1);
        else if (lq_xml_is(child, "instance_camera"))
            add_camera(collada, named, index);
        else if (lq_xml_is(child, "instance_light"))
            add_light(collada, named, index);
        const xmlNode *node = lq_xml_is(child, "instance_node") ? named : child;
        if (lq_xml_is(node, "node") ? !add_node(collada, node, index, depth, meshes)
                                    : node != child && !lq_collada_report_lost(collada, child))
            return FALSE;
    }
    return TRUE;
}

static guint add_root(LqCollada *collada, const xmlNode *scene) {
    const xmlNode *asset = lq_xml_find(collada->root, "asset");
    const char *up = lq_collada_get_text(collada, lq_xml_find(asset, "up_axis"));
    g_autofree char *unit =
        g_strdelimit(g_strdup(lq_xml_get(lq_xml_find(asset, "unit"), "meter")), ",", '.');
    double metres = g_ascii_strtod(unit, NULL);
    collada->metres = metres = isnormal(metres) && metres > 0 ? metres : 1;
    LqMat4 placement =
        g_str_equal(up, "Z_UP")   ? (LqMat4){{metres, [6] = -metres, [9] = metres, [15] = 1}}
        : g_str_equal(up, "X_UP") ? (LqMat4){{[1] = metres, [4] = -metres, [10] = metres, [15] = 1}}
                                  : (LqMat4){{metres, [5] = metres, [10] = metres, [15] = 1}};
    guint root =
        lq_model_add_node(&collada->conversion->model, LQ_NONE, lq_collada_get_name(scene));
    ((LqModelNode *)collada->conversion->model.nodes->pdata[root])->matrix =
        g_memdup2(&placement, sizeof placement);
    return root;
}

/* A glTF node holds one mesh, so any more go into children. */
static gboolean add_meshes(LqCollada *collada, const GArray *meshes) {
    LqModelData *model = &collada->conversion->model;
    LQ_EACH_IN_ARRAY (const MeshInstance, instance, meshes) {
        const LqModelNode *node = model->nodes->pdata[instance->node];
        g_autofree char *name = g_strconcat(node->name, " mesh", NULL);
        guint holder =
            node->mesh == LQ_NONE ? instance->node : lq_model_add_node(model, instance->node, name);
        if (!lq_collada_add_mesh(collada, instance->element, holder))
            return FALSE;
    }
    return TRUE;
}

gboolean lq_collada_read(LqConversion *conversion, GBytes *bytes, GError **error) {
    g_auto(LqCollada) collada = {0};
    if (!lq_collada_open(&collada, conversion, bytes, error) ||
        !lq_collada_read_animation(&collada))
        return FALSE;
    const xmlNode *chosen =
        lq_xml_find(lq_xml_find(collada.root, "scene"), "instance_visual_scene");
    const xmlNode *scene = lq_collada_resolve(&collada, lq_xml_get(chosen, "url"));
    if (!lq_xml_is(scene, "visual_scene"))
        scene = lq_xml_find(lq_xml_find(collada.root, "library_visual_scenes"), "visual_scene");
    if (!scene)
        return lq_conversion_refuse(conversion, 0, error, _("the file has no scene"));
    g_autoptr(GArray) meshes = g_array_new(FALSE, FALSE, sizeof(MeshInstance));
    if (!add_contents(&collada, scene, add_root(&collada, scene), 0, meshes) ||
        !lq_collada_read_shapes(&collada) || !add_meshes(&collada, meshes) ||
        !lq_signals_bake(&collada.signals, error))
        return FALSE;
    lq_lamps_reach_model(&conversion->model, collada.decays);
    return TRUE;
}
