#include "animation-preview.h"

#include "edit/clips.h"
#include "edit/draft.h"
#include "framing.h"

#define SIDE 168
#define FRAME_RATE 15
#define MAX_FRAMES 60

struct LqAnimationPreview {
    LqDocument *document;
    LqViewport *viewport;
    GtkWidget *parent, *popover, *picture;
    GPtrArray *frames; /* of GdkTexture, as many as have been drawn */
    guint shown, timer;
    GCancellable *drawing;
};

LqAnimationPreview *lq_animation_preview_new(GtkWidget *parent, LqDocument *document,
                                             LqViewport *viewport) {
    GtkWidget *picture = g_object_new(GTK_TYPE_IMAGE, "pixel-size", SIDE, NULL);
    GtkWidget *popover =
        g_object_new(GTK_TYPE_POPOVER, "child", picture, "autohide", FALSE, "can-focus", FALSE,
                     "can-target", FALSE, "position", GTK_POS_RIGHT, NULL);
    gtk_widget_set_parent(popover, parent);
    LqAnimationPreview self = {document, viewport, parent,
                               popover,  picture,  g_ptr_array_new_with_free_func(g_object_unref)};
    return g_memdup2(&self, sizeof self);
}

static void stop(LqAnimationPreview *self) {
    g_cancellable_cancel(self->drawing);
    g_clear_object(&self->drawing);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_ptr_array_set_size(self->frames, 0);
}

void lq_animation_preview_hide(LqAnimationPreview *self) {
    stop(self);
    gtk_popover_popdown(GTK_POPOVER(self->popover));
}

void lq_animation_preview_free(LqAnimationPreview *self) {
    stop(self);
    gtk_widget_unparent(self->popover);
    g_ptr_array_unref(self->frames);
    g_free(self);
}

static gboolean show_next_frame(gpointer data) {
    LqAnimationPreview *self = data;
    if (self->frames->len == 0)
        return G_SOURCE_CONTINUE;
    self->shown = self->shown + 1 < self->frames->len ? self->shown + 1 : 0;
    gtk_image_set_from_paintable(GTK_IMAGE(self->picture), self->frames->pdata[self->shown]);
    gtk_popover_popup(GTK_POPOVER(self->popover));
    return G_SOURCE_CONTINUE;
}

/* A task that was cancelled gives no texture, so `self` is alive if there is one. */
static void on_drawn(GObject *viewport, GAsyncResult *result, gpointer self) {
    GdkTexture *texture = lq_viewport_draw_thumbnail_finish(LQ_VIEWPORT(viewport), result, NULL);
    if (texture)
        g_ptr_array_add(((LqAnimationPreview *)self)->frames, texture);
}

/* The animation alone, in place, on a timebase of one tick a frame. */
static LqPlan *make_plan(LqDocument *document, guint model, const LqAnimation *animation) {
    const LqWorld *world = lq_document_get_scene(document)->world;
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqSequence) sequence =
        lq_sequence_new(&(LqSequence){"preview",
                                      .ticks_per_second = FRAME_RATE,
                                      {FRAME_RATE, 1},
                                      {0, MAX_FRAMES},
                                      lq_document_get_sequence(document)->exposure});
    g_autofree char *binding = lq_edit_bind_model(&sequence, world, model, ignored);
    if (!binding)
        return NULL;
    lq_edit_put(&sequence, LQ_PART_CLIP,
                &(LqClip){"clip", binding, lq_value_from_number(animation->index),
                          .duration = MAX_FRAMES, .speed = LQ_RATIO_ONE,
                          .root_motion = LQ_ROOT_PINNED});
    return lq_plan_prepare_preview(world, sequence, ignored);
}

/* From the model's own front. The near plane cuts away walls that would hide it. */
static LqView frame_model(const LqScene *scene, const LqPlan *plan, guint model) {
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    guint object = scene->world->models.items[model].object;
    LqBox bounds = lq_scene_get_bounds(scene, frame, object);
    LqView view = lq_view_frame_bounds(bounds);
    if (lq_box_is_empty(bounds))
        return view;
    LqVec3 centre = lq_box_get_center(bounds), offset = lq_vec3_sub(view.translation, centre);
    LqQuat turn = object == LQ_NONE
                      ? LQ_QUAT_IDENTITY
                      : lq_mat4_get_rotation(&lq_frame_get_nodes(frame)[object].world);
    view.translation = lq_vec3_add(centre, lq_quat_rotate(turn, offset));
    view.rotation = lq_quat_multiply(turn, view.rotation);
    view.lens.near = fmax(view.lens.near, lq_vec3_length(offset) - 1.3 * lq_box_get_radius(bounds));
    return view;
}

void lq_animation_preview_show(LqAnimationPreview *self, GtkWidget *row, guint model,
                               const LqAnimation *animation) {
    g_autoptr(LqPlan) plan = make_plan(self->document, model, animation);
    graphene_rect_t bounds;
    stop(self);
    if (!plan || !gtk_widget_compute_bounds(row, self->parent, &bounds))
        return;
    gtk_popover_set_pointing_to(GTK_POPOVER(self->popover),
                                &(GdkRectangle){0, (int)bounds.origin.y,
                                                gtk_widget_get_width(self->parent),
                                                (int)bounds.size.height});
    LqView view = frame_model(lq_document_get_scene(self->document), plan, model);
    self->drawing = g_cancellable_new();
    guint count =
        (guint)CLAMP(round(lq_animation_get_seconds(animation) * FRAME_RATE), 1, MAX_FRAMES);
    for (guint frame = 0; frame < count; frame++)
        lq_viewport_draw_plan_async(self->viewport, plan, lq_time_from_tick(frame), &view,
                                    SIDE * (guint)gtk_widget_get_scale_factor(row), self->drawing,
                                    on_drawn, self);
    self->shown = G_MAXUINT - 1;
    self->timer = g_timeout_add(1000 / FRAME_RATE, show_next_frame, self);
}
