#include "document-private.h"

/* One state of the World, shared by the undo steps that have it. A reload replaces its scene. */
typedef struct LqWorldState {
    LqScene *scene;
} LqWorldState;

/* One entry of the history. */
typedef struct {
    LqSequence *sequence;
    LqWorldState *world;
} LqUndoStep;

G_DEFINE_FINAL_TYPE(LqDocument, lq_document, G_TYPE_OBJECT)

static LqWorldState *world_state_new(const LqScene *scene) {
    LqWorldState *state = g_rc_box_new(LqWorldState);
    state->scene = lq_scene_ref(scene);
    return state;
}

static void world_state_clear(gpointer state) {
    lq_scene_unref(((LqWorldState *)state)->scene);
}

static void world_state_unref(LqWorldState *state) {
    g_rc_box_release_full(state, world_state_clear);
}

/* Takes over both. */
static LqUndoStep *step_new(LqSequence *sequence, LqWorldState *world) {
    return g_memdup2(&(LqUndoStep){sequence, world}, sizeof(LqUndoStep));
}

static void step_free(gpointer data) {
    LqUndoStep *step = data;
    lq_sequence_unref(step->sequence);
    world_state_unref(step->world);
    g_free(step);
}

static const LqUndoStep *get_step(LqDocument *self) {
    return lq_history_get_current(self->history);
}

const LqSequence *lq_document_get_sequence(LqDocument *self) {
    return self->candidate ? self->candidate : get_step(self)->sequence;
}

const LqSequence *lq_document_get_accepted(LqDocument *self) {
    return get_step(self)->sequence;
}

const LqScene *lq_document_get_scene(LqDocument *self) {
    return get_step(self)->world->scene;
}

const LqPlan *lq_document_get_plan(LqDocument *self) {
    return lq_transport_get_plan(self->transport);
}

const LqProblems *lq_document_get_problems(LqDocument *self) {
    return self->candidate ? self->problems : self->accepted_problems;
}

/* The problems include frames that no camera covers, as a render would find them. */
static LqPlan *prepare(LqDocument *self, const LqSequence *sequence, LqProblems *problems) {
    LqPlan *plan = lq_plan_prepare_preview(lq_document_get_scene(self)->world, sequence, problems);
    LqClock clock = lq_sequence_get_clock(sequence);
    LqFrameRange frames;
    if (lq_problems_count_errors(problems) == 0 &&
        lq_plan_get_default_frames(plan, &clock, &frames, problems))
        lq_plan_check_frames(plan, &clock, frames, problems);
    lq_media_check_sounds(self->media, plan, FALSE, problems);
    lq_media_check_titles(self->media, plan, problems);
    return plan;
}

/* Takes over the plan and the problems of the current revision, and emits the
 * signals. */
static void publish(LqDocument *self, LqPlan *plan, LqProblems *problems) {
    LqProblems **slot = self->candidate ? &self->problems : &self->accepted_problems;
    g_clear_pointer(slot, lq_problems_free);
    *slot = problems;
    gboolean rescaled = lq_transport_follow(self->transport, plan);
    gboolean reselected = lq_selection_follow(self->selection, plan, self->candidate != NULL);
    lq_posing_follow(self->posing);
    lq_plan_unref(plan);
    lq_document_decode_sounds(self);

    g_signal_emit_by_name(self, "changed");
    if (rescaled)
        g_signal_emit_by_name(self->transport, "changed");
    if (reselected)
        g_signal_emit_by_name(self->selection, "changed");
    g_signal_emit_by_name(self->posing, "changed");
}

void lq_document_refresh(LqDocument *self) {
    LqProblems *problems = lq_problems_new();
    publish(self, prepare(self, lq_document_get_sequence(self), problems), problems);
}

/* Places and messages shift as keys come and go, so a problem's kind and first id identify it. */
static gboolean is_same_problem(const LqProblem *a, const LqProblem *b) {
    if (a->kind != b->kind)
        return FALSE;
    if (a->ids->len == 0 || b->ids->len == 0)
        return g_str_equal(a->message, b->message);
    return g_ptr_array_find_with_equal_func(a->ids, b->ids->pdata[0], g_str_equal, NULL);
}

static gboolean is_new_error(LqDocument *self, const LqProblem *problem) {
    /* Rearranging cuts passes through gaps, which are shown but must not block the next edit. */
    if (problem->is_warning || problem->kind == LQ_PROBLEM_NO_VIEW)
        return FALSE;
    for (guint i = 0; i < lq_problems_count(self->accepted_problems); i++)
        if (is_same_problem(lq_problems_get(self->accepted_problems, i), problem))
            return FALSE;
    return TRUE;
}

static gboolean report_new_errors(LqDocument *self, const LqProblems *found, LqProblems *problems) {
    gboolean any = FALSE;
    for (guint i = 0; i < lq_problems_count(found); i++) {
        if (is_new_error(self, lq_problems_get(found, i))) {
            lq_problems_add_copy(problems, lq_problems_get(found, i));
            any = TRUE;
        }
    }
    return any;
}

static gboolean drop_candidate_revision(LqDocument *self) {
    if (!self->candidate)
        return FALSE;
    g_clear_pointer(&self->candidate, lq_sequence_unref);
    lq_document_refresh(self);
    return TRUE;
}

gboolean lq_document_accept(LqDocument *self, const char *name, LqSequence *revision,
                            LqCommitFlags flags, LqProblems *problems) {
    g_autoptr(LqSequence) owned = revision;
    g_autoptr(LqProblems) found = lq_problems_new();
    g_autoptr(LqPlan) plan = revision ? prepare(self, revision, found) : NULL;
    if (!plan || report_new_errors(self, found, problems)) {
        drop_candidate_revision(self);
        if (flags & LQ_COMMIT_REPORT)
            g_signal_emit_by_name(self, "refused", problems);
        return FALSE;
    }
    g_clear_pointer(&self->candidate, lq_sequence_unref);
    if (flags & LQ_COMMIT_POSED)
        lq_posing_forget_unkeyed(self->posing);
    if (revision != get_step(self)->sequence)
        lq_history_push(self->history, name,
                        step_new(g_steal_pointer(&owned), g_rc_box_acquire(get_step(self)->world)));
    publish(self, g_steal_pointer(&plan), g_steal_pointer(&found));
    return TRUE;
}

gboolean lq_document_try_commit(LqDocument *self, const char *name, LqSequence *revision,
                                LqProblems *problems) {
    return lq_document_accept(self, name, revision, 0, problems);
}

gboolean lq_document_commit(LqDocument *self, const char *name, LqSequence *revision,
                            LqProblems *problems) {
    return lq_document_accept(self, name, revision, LQ_COMMIT_REPORT, problems);
}

void lq_document_propose(LqDocument *self, LqSequence *revision) {
    g_return_if_fail(revision != NULL);
    g_autoptr(LqSequence) before = self->candidate;
    self->candidate = revision;
    lq_document_refresh(self);
}

gboolean lq_document_drop_candidate(LqDocument *self) {
    gboolean had_unkeyed = lq_posing_has_unkeyed(self->posing);
    lq_posing_drop_unkeyed(self->posing);
    return drop_candidate_revision(self) || had_unkeyed;
}

/* Shows the history's current step, without any candidate or unkeyed value. */
static void show_step(LqDocument *self) {
    g_clear_pointer(&self->candidate, lq_sequence_unref);
    lq_posing_set_aside(self->posing, FALSE);
    lq_document_refresh(self);
}

void lq_document_commit_world(LqDocument *self, const char *name, LqSequence *revision,
                              const LqScene *scene) {
    lq_history_push(self->history, name, step_new(revision, world_state_new(scene)));
    self->has_world_steps = TRUE;
    show_step(self);
}

void lq_document_reload_scene(LqDocument *self, const LqScene *scene) {
    if (self->has_world_steps)
        lq_history_push(
            self->history, _("Reload World"),
            step_new(lq_sequence_ref(get_step(self)->sequence), world_state_new(scene)));
    LqWorldState *state = get_step(self)->world;
    g_autoptr(LqScene) before = state->scene;
    state->scene = lq_scene_ref(scene);
    g_clear_pointer(&self->saved_world, world_state_unref);
    self->saved_world = g_rc_box_acquire(state);
    g_clear_pointer(&self->candidate, lq_sequence_unref);
    lq_document_refresh(self);
}

const char *lq_document_get_undo_name(LqDocument *self) {
    return lq_history_get_undo_name(self->history);
}

const char *lq_document_get_redo_name(LqDocument *self) {
    return lq_history_get_redo_name(self->history);
}

gboolean lq_document_undo(LqDocument *self) {
    if (!lq_history_undo(self->history))
        return FALSE;
    show_step(self);
    return TRUE;
}

gboolean lq_document_redo(LqDocument *self) {
    if (!lq_history_redo(self->history))
        return FALSE;
    show_step(self);
    return TRUE;
}

gboolean lq_document_is_modified(LqDocument *self) {
    return self->saved != get_step(self)->sequence;
}

gboolean lq_document_is_world_modified(LqDocument *self) {
    return self->saved_world != get_step(self)->world;
}

void lq_document_set_modified(LqDocument *self, gboolean modified) {
    g_clear_pointer(&self->saved, lq_sequence_unref);
    if (!modified)
        self->saved = lq_sequence_ref(get_step(self)->sequence);
    g_signal_emit_by_name(self, "changed");
}

void lq_document_set_world_modified(LqDocument *self, gboolean modified) {
    g_clear_pointer(&self->saved_world, world_state_unref);
    if (!modified)
        self->saved_world = g_rc_box_acquire(get_step(self)->world);
    g_signal_emit_by_name(self, "changed");
}

void lq_document_disconnect(LqDocument *self, gpointer data) {
    gpointer sources[] = {self, self->transport, self->selection, self->posing};
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++)
        g_signal_handlers_disconnect_by_data(sources[i], data);
}

static void finalize(GObject *object) {
    LqDocument *self = LQ_DOCUMENT(object);
    g_object_unref(self->posing);
    g_object_unref(self->selection);
    g_object_unref(self->transport);
    lq_history_free(self->history);
    lq_media_free(self->media);
    g_hash_table_unref(self->decoding);
    g_clear_pointer(&self->candidate, lq_sequence_unref);
    g_clear_pointer(&self->saved, lq_sequence_unref);
    g_clear_pointer(&self->saved_world, world_state_unref);
    g_clear_pointer(&self->problems, lq_problems_free);
    lq_problems_free(self->accepted_problems);
    G_OBJECT_CLASS(lq_document_parent_class)->finalize(object);
}

static void lq_document_class_init(LqDocumentClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    LQ_NEW_SIGNAL("changed", 0);
    LQ_NEW_SIGNAL("refused", 1, G_TYPE_POINTER);
}

static void lq_document_init(LqDocument *self) {
    self->media = lq_document_new_media();
    self->decoding = g_hash_table_new(NULL, NULL);
}

LqDocument *lq_document_new(const LqSequence *sequence, const LqScene *scene) {
    LqDocument *self = g_object_new(LQ_TYPE_DOCUMENT, NULL);
    self->history =
        lq_history_new(step_new(lq_sequence_ref(sequence), world_state_new(scene)), step_free);
    self->saved = lq_sequence_ref(sequence);
    self->saved_world = g_rc_box_acquire(get_step(self)->world);
    self->accepted_problems = lq_problems_new();
    g_autoptr(LqPlan) plan = prepare(self, sequence, self->accepted_problems);
    self->transport = lq_transport_new(plan);
    self->selection = lq_selection_new(plan);
    self->posing = lq_posing_new(self->transport, self->selection);
    lq_document_decode_sounds(self);
    return self;
}
