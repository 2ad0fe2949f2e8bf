/* The object itself: its signals, properties and lifetime. */
#include "document-private.h"

G_DEFINE_FINAL_TYPE(LqDocument, lq_document, G_TYPE_OBJECT)

static guint signals[LQ_SIGNAL_COUNT];

/* A property's id is its index here, plus one. */
static const struct {
    const char *name;
    gboolean (*get)(LqDocument *self);
    void (*set)(LqDocument *self, gboolean value);
} flags[] = {
    {"detached", lq_document_is_detached, lq_document_set_detached},
    {"playing", lq_document_is_playing, lq_document_set_playing},
    {"looping", lq_document_is_looping, lq_document_set_looping},
    {"auto-key", lq_document_get_auto_key, lq_document_set_auto_key},
    {"preview", lq_document_get_preview, lq_document_set_preview},
};

void lq_document_emit(LqDocument *self, LqDocumentSignal signal) {
    g_signal_emit(self, signals[signal], 0);
}

void lq_document_refuse(LqDocument *self, LqProblems *problems) {
    g_signal_emit(self, signals[LQ_SIGNAL_REFUSED], 0, problems);
}

void lq_document_set_view_flag(LqDocument *self, gboolean *field, gboolean value,
                               const char *name) {
    if (*field == !!value)
        return;
    *field = !!value;
    lq_document_restage_shown(self);
    g_object_notify(G_OBJECT(self), name);
    lq_document_emit(self, LQ_SIGNAL_VIEW_CHANGED);
}

double lq_document_get_aspect(LqDocument *self) {
    return self->aspect;
}

void lq_document_set_aspect(LqDocument *self, double aspect) {
    g_return_if_fail(aspect > 0);
    self->aspect = aspect;
    lq_document_emit(self, LQ_SIGNAL_VIEW_CHANGED);
}

void lq_stage_set(LqStage *stage, LqPlan *plan, LqTime time) {
    g_clear_pointer(&stage->frame, lq_frame_free);
    g_clear_pointer(&stage->plan, lq_plan_unref);
    if (!plan)
        return;
    *stage = (LqStage){plan, lq_frame_new(plan)};
    lq_frame_sample(stage->frame, time);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
    g_value_set_boolean(value, flags[id - 1].get(LQ_DOCUMENT(object)));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
    flags[id - 1].set(LQ_DOCUMENT(object), g_value_get_boolean(value));
}

static void finalize(GObject *object) {
    LqDocument *self = LQ_DOCUMENT(object);
    g_clear_handle_id(&self->playback_source, g_source_remove);
    lq_stage_set(&self->stage, NULL, self->time);
    lq_stage_set(&self->shown, NULL, self->time);
    lq_document_release_revisions(self);
    g_free(self->selected_binding);
    g_free(self->selected_part_id);
    g_array_unref(self->selected_keys);
    g_array_unref(self->candidate_values);
    G_OBJECT_CLASS(lq_document_parent_class)->finalize(object);
}

static void lq_document_class_init(LqDocumentClass *class) {
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;

    for (guint i = 0; i < G_N_ELEMENTS(flags); i++)
        g_object_class_install_property(
            object_class, i + 1,
            g_param_spec_boolean(flags[i].name, NULL, NULL, FALSE,
                                 G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));

    const char *const names[LQ_SIGNAL_COUNT] = {"changed", "time-changed", "selection-changed",
                                                "view-changed", "refused"};
    for (guint i = 0; i < LQ_SIGNAL_COUNT; i++)
        signals[i] = g_signal_new(names[i], LQ_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, i == LQ_SIGNAL_REFUSED, G_TYPE_POINTER);
}

static void lq_document_init(LqDocument *self) {
    self->selected_node = LQ_NONE;
    self->selected_keys = g_array_new(FALSE, FALSE, sizeof(LqKeyRef));
    self->candidate_values = g_array_new(FALSE, FALSE, sizeof(LqCandidateValue));
    self->preview = TRUE;
    self->aspect = 16.0 / 9;
}

LqDocument *lq_document_new(const LqSequence *sequence, const LqScene *scene) {
    LqDocument *self = g_object_new(LQ_TYPE_DOCUMENT, NULL);
    self->time = lq_time_from_tick(sequence->range.start);
    lq_document_start_revisions(self, sequence, scene);
    return self;
}
