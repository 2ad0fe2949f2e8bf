/* The inspector's World page. */
#include "actions/world-edit.h"
#include "labels.h"
#include "property-grid.h"
#include "widgets.h"

/* A copy of all that the page edits, so that a row is an offset into it. */
typedef struct {
    LqObject object;
    LqObjectMaterial material;
    LqObjectLight light;
    LqWorldEnvironment environment;
} Values;

typedef enum {
    FOR_OBJECT,
    FOR_MESHES, /* a shape or a model */
    FOR_SHAPE,
    FOR_LIGHT,
    FOR_SUN,
    FOR_LOCAL_LIGHT,
    FOR_SPOT_LIGHT,
    FOR_ENVIRONMENT,
    FOR_PANORAMA,
} Scope;

typedef struct {
    Scope scope;
    gsize offset;
    const LqProperty *property;
} Field;

// clang-format off
#define CHANNEL(scope, member, channel) \
    {scope, offsetof(Values, member), &lq_channels[LQ_CHANNEL_##channel]}
#define FIELD(scope, member, label_, type_, ...) \
    {scope, offsetof(Values, member), &(const LqProperty){#member, LQ_TYPE_##type_, \
     .label = (label_), .group = LQ_GROUP_OBJECT, .writable = TRUE, __VA_ARGS__}}
#define MATERIAL_CHANNEL(name, member, ...) CHANNEL(FOR_SHAPE, material.factors.member, name),
#define LIGHT_CHANNEL(name, member, ...) CHANNEL(FOR_LIGHT, light.light.member, name),
#define NOT_NEGATIVE .constraint = LQ_CONSTRAINT_NOT_NEGATIVE

static const Field fields[] = {
    CHANNEL(FOR_OBJECT, object.local.translation, TRANSLATION),
    CHANNEL(FOR_OBJECT, object.local.rotation, ROTATION),
    CHANNEL(FOR_OBJECT, object.local.scale, SCALE),
    CHANNEL(FOR_OBJECT, object.visible, VISIBLE),
    FIELD(FOR_MESHES, object.casts_shadow, N_("Casts Shadow"), BOOL, ),
    {FOR_SHAPE, offsetof(Values, object.shape), &lq_shape_property},
    LQ_MATERIAL_ROWS(MATERIAL_CHANNEL, LQ_SKIP_CHANNEL)
    FIELD(FOR_SHAPE, material.unlit, N_("Unlit"), BOOL, ),
    FIELD(FOR_SHAPE, material.double_sided, N_("Double-Sided"), BOOL, ),
    {FOR_LIGHT, offsetof(Values, light.light.type), &lq_light_type_property},
    LQ_LIGHT_ROWS(LIGHT_CHANNEL, LQ_SKIP_CHANNEL)
    FIELD(FOR_LOCAL_LIGHT, light.light.range, N_("Range"), FLOAT, NOT_NEGATIVE, .unit = LQ_UNIT_METRE),
    FIELD(FOR_LOCAL_LIGHT, light.light.radius, N_("Radius"), FLOAT, NOT_NEGATIVE, .unit = LQ_UNIT_METRE),
    FIELD(FOR_SUN, light.light.angle, N_("Angular Size"), FLOAT, NOT_NEGATIVE, .unit = LQ_UNIT_RADIAN),
    FIELD(FOR_SPOT_LIGHT, light.light.inner_cone, N_("Inner Cone"), FLOAT, .unit = LQ_UNIT_RADIAN),
    FIELD(FOR_SPOT_LIGHT, light.light.outer_cone, N_("Outer Cone"), FLOAT, .unit = LQ_UNIT_RADIAN),
    FIELD(FOR_ENVIRONMENT, environment.background, N_("Background"), COLOR, NOT_NEGATIVE),
    FIELD(FOR_ENVIRONMENT, environment.ambient, N_("Ambient Light"), COLOR, NOT_NEGATIVE),
    FIELD(FOR_ENVIRONMENT, environment.exposure, N_("Exposure"), FLOAT, ),
    FIELD(FOR_ENVIRONMENT, environment.sky, N_("Built-in Sky"), BOOL, ),
    FIELD(FOR_PANORAMA, environment.show_panorama, N_("As Background"), BOOL, ),
    FIELD(FOR_PANORAMA, environment.panorama_intensity, N_("Sky Intensity"), FLOAT, NOT_NEGATIVE),
    FIELD(FOR_PANORAMA, environment.panorama_rotation, N_("Sky Rotation"), FLOAT, .unit = LQ_UNIT_RADIAN),
};
// clang-format on

static Values read_values(LqDocument *document) {
    const LqObject *object = lq_world_get_selected(document);
    if (!object)
        object = &lq_default_object;
    return (Values){*object, object->material ? *object->material : lq_default_object_material,
                    object->light ? *object->light : lq_default_object_light,
                    lq_world_get_environment(document)};
}

static gboolean has_meshes(const LqObject *object) {
    return object->shape != LQ_BASIC_SHAPE_NONE || object->model;
}

static gboolean applies(Scope scope, const Values *values) {
    gboolean is_light = values->object.light != NULL;
    const gboolean answers[] = {
        [FOR_OBJECT] = values->object.id != NULL,
        [FOR_MESHES] = has_meshes(&values->object),
        [FOR_SHAPE] = values->object.shape != LQ_BASIC_SHAPE_NONE,
        [FOR_LIGHT] = is_light,
        [FOR_SUN] = is_light && values->light.light.type == LQ_LIGHT_DIRECTIONAL,
        [FOR_LOCAL_LIGHT] = is_light && values->light.light.type != LQ_LIGHT_DIRECTIONAL,
        [FOR_SPOT_LIGHT] = is_light && values->light.light.type == LQ_LIGHT_SPOT,
        [FOR_ENVIRONMENT] = TRUE,
        [FOR_PANORAMA] = values->environment.sky || values->environment.panorama,
    };
    return answers[scope];
}

static gboolean get_field(LqDocument *document, gconstpointer key, LqValue *out) {
    const Field *field = key;
    Values values = read_values(document);
    *out = lq_property_load(field->property, G_STRUCT_MEMBER_P(&values, field->offset));
    return applies(field->scope, &values);
}

static void set_field(LqDocument *document, gconstpointer key, const LqValue *value,
                      LqProblems *problems) {
    const Field *field = key;
    Values values = read_values(document);
    if (!applies(field->scope, &values))
        return;
    lq_property_store(field->property, G_STRUCT_MEMBER_P(&values, field->offset), value);
    if (field->offset == offsetof(Values, environment.sky) && value->flag) {
        values.environment.panorama = NULL;
        values.environment.show_panorama = TRUE;
    }
    if (field->scope >= FOR_ENVIRONMENT) {
        lq_world_set_environment(document, &values.environment, problems);
        return;
    }
    if (field->scope == FOR_SHAPE)
        values.object.material =
            values.object.shape != LQ_BASIC_SHAPE_NONE ? &values.material : NULL;
    else if (field->scope >= FOR_LIGHT)
        values.object.light = &values.light;
    g_autofree char *name =
        g_strdup_printf(_("Set %s in the World"), lq_property_get_label(field->property));
    lq_world_put_object(document, name, &values.object, problems);
}

static void add_fields(LqPropertyGrid *grid, const char *heading, Scope first, Scope last) {
    static const LqRowAccessors accessors = {get_field, set_field};
    if (heading)
        lq_property_grid_add_heading(grid, heading);
    for (const Field *field = fields; field < fields + G_N_ELEMENTS(fields); field++)
        if (first <= field->scope && field->scope <= last)
            lq_property_grid_add_value(grid, NULL, field->property, &accessors, field, NULL);
}

static gboolean get_name(LqDocument *document, gconstpointer key, LqValue *out) {
    *out = lq_value_from_name(read_values(document).object.notes.name);
    return TRUE;
}

static void set_name(LqDocument *document, gconstpointer key, const LqValue *value,
                     LqProblems *problems) {
    LqObject object = read_values(document).object;
    object.notes.name = *value->name ? value->name : NULL;
    if (object.id)
        lq_world_put_object(document, _("Rename Object"), &object, problems);
}

static gboolean get_declared(LqDocument *document, gconstpointer path, LqValue *out) {
    LqProperties properties = read_values(document).object.properties;
    LQ_EACH (property, properties) {
        *out = property->value;
        if (g_str_equal(property->path, path))
            return TRUE;
    }
    return FALSE;
}

static void set_declared(LqDocument *document, gconstpointer path, const LqValue *value,
                         LqProblems *problems) {
    LqObject object = read_values(document).object;
    g_autofree LqProperty *properties =
        g_memdup2(object.properties.items, object.properties.count * sizeof(LqProperty));
    for (guint i = 0; i < object.properties.count; i++)
        if (g_str_equal(properties[i].path, path))
            properties[i].value = *value;
    object.properties.items = properties;
    if (object.id)
        lq_world_put_object(document, _("Set Property in the World"), &object, problems);
}

static LqTexts get_variants(LqDocument *document) {
    guint model = lq_world_find_selected_model(document);
    return model == LQ_NONE ? (LqTexts){0}
                            : lq_scene_get_variants(lq_document_get_scene(document), model);
}

/* In brackets, since models often have a variant named "Default". */
static const char *name_default_materials(void) {
    return _("(None)");
}

static gboolean get_variant(LqDocument *document, gconstpointer grid, LqValue *out) {
    const LqScene *scene = lq_document_get_scene(document);
    guint model = lq_world_find_selected_model(document);
    guint node = model == LQ_NONE ? LQ_NONE : scene->world->models.items[model].object;
    const char *variant =
        node == LQ_NONE
            ? NULL
            : lq_world_file_find(scene->file, scene->world->nodes.items[node].id)->variant;
    *out = lq_value_from_name(variant ? variant : name_default_materials());
    return model != LQ_NONE;
}

static void set_variant(LqDocument *document, gconstpointer grid, const LqValue *value,
                        LqProblems *problems) {
    gboolean is_default = g_str_equal(value->name, name_default_materials());
    gtk_widget_activate_action((GtkWidget *)grid, "win.choose-variant", "s",
                               is_default ? "" : value->name);
}

static void add_variants(LqPropertyGrid *grid, LqTexts variants) {
    static const LqRowAccessors accessors = {get_variant, set_variant};
    if (variants.count == 0)
        return;
    g_autofree const char **names = g_new(const char *, variants.count + 1);
    names[0] = name_default_materials();
    memcpy(names + 1, variants.items, variants.count * sizeof *names);
    LqProperty property = {"variant", LQ_TYPE_ENUM, .values = {names, variants.count + 1},
                           .writable = TRUE};
    lq_property_grid_add_value(grid, _("Material Variant"), &property, &accessors, grid, NULL);
}

static void identify_variants(LqTexts variants, GString *content_id) {
    LQ_EACH (name, variants)
        g_string_append_printf(content_id, "\n%s", *name);
}

static void add_buttons(LqPropertyGrid *grid, GtkWidget *first, GtkWidget *second) {
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);
    gtk_box_append(GTK_BOX(box), first);
    gtk_box_append(GTK_BOX(box), second);
    gtk_box_append(GTK_BOX(grid), box);
}

static GtkWidget *make_remove_button(const LqProperty *property) {
    g_autofree char *hint = g_strdup_printf(_("Remove “%s”"), lq_property_get_label(property));
    return lq_icon_button_new("list-remove-symbolic", hint, "win.remove-property", property->path);
}

static void add_object(LqPropertyGrid *grid, const LqObject *object, LqTexts variants) {
    static const LqRowAccessors name = {get_name, set_name},
                                declared = {get_declared, set_declared};
    lq_property_grid_add_text(grid, _("Name"), &name, NULL);
    add_fields(grid, _("Transform"), FOR_OBJECT, FOR_OBJECT);
    if (has_meshes(object))
        add_fields(grid, _("Surface"), FOR_MESHES, object->model ? FOR_MESHES : FOR_SHAPE);
    add_variants(grid, variants);
    if (object->light)
        add_fields(grid, _("Light"), FOR_LIGHT, FOR_SPOT_LIGHT);
    if (object->properties.count > 0)
        lq_property_grid_add_heading(grid, _("Properties"));
    LQ_EACH (property, object->properties) {
        LqProperty editable = *property;
        editable.writable = TRUE; /* that flag restricts only sequences */
        lq_property_grid_add_value(grid, NULL, &editable, &declared,
                                   g_intern_string(property->path), make_remove_button(property));
    }
    add_buttons(grid, lq_action_button_new(_("Apply Pose"), "win.apply-pose", NULL),
                lq_action_button_new(_("Set Parent…"), "win.set-parent", NULL));
    add_buttons(grid, lq_action_button_new(_("Duplicate"), "win.duplicate", NULL),
                lq_action_button_new(_("Delete"), "win.delete", NULL));
    gtk_box_append(GTK_BOX(grid),
                   lq_action_button_new(_("Add Property…"), "win.add-property", NULL));
}

static void add_environment(LqPropertyGrid *grid, const char *panorama) {
    add_fields(grid, NULL, FOR_ENVIRONMENT, FOR_PANORAMA);
    if (panorama) {
        g_autofree char *name = g_filename_display_basename(panorama);
        g_autofree char *text = g_strdup_printf(_("The sky is “%s”."), name);
        gtk_box_append(GTK_BOX(grid), lq_paragraph_new(text, "dim-label"));
    }
    add_buttons(grid, lq_action_button_new(_("Panorama…"), "win.choose-panorama", NULL),
                lq_action_button_new(_("No Panorama"), "win.clear-panorama", NULL));
}

void lq_property_grid_show_world(LqPropertyGrid *grid, LqDocument *document) {
    const LqObject *object = lq_world_get_selected(document);
    LqTexts variants = get_variants(document);
    if (object) {
        g_autoptr(GString) content_id = g_string_new(object->id);
        g_string_append_printf(content_id, " %d %d", object->shape != LQ_BASIC_SHAPE_NONE,
                               object->light != NULL);
        LQ_EACH (property, object->properties)
            lq_property_identify(property, content_id);
        identify_variants(variants, content_id);
        if (lq_property_grid_begin(grid, content_id->str))
            add_object(grid, object, variants);
    } else if (lq_selection_get_world_node(document->selection) ||
               lq_selection_get_binding(document->selection)) {
        const char *reason =
            lq_selection_get_world_node(document->selection)
                ? _("This node is inside a model, so only the Sequence page can change it.")
                : _("This belongs to the sequence, not to the World. Edit it on the Sequence "
                    "page.");
        g_autoptr(GString) content_id = g_string_new(reason);
        identify_variants(variants, content_id);
        if (lq_property_grid_begin(grid, content_id->str)) {
            add_variants(grid, variants);
            gtk_box_append(GTK_BOX(grid), lq_paragraph_new(reason, "dim-label"));
        }
    } else {
        const char *panorama = lq_world_get_environment(document).panorama;
        g_autofree char *content_id = g_strconcat("environment ", panorama, NULL);
        if (lq_property_grid_begin(grid, content_id))
            add_environment(grid, panorama);
    }
    lq_property_grid_update(grid);
}
