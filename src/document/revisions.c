/* The history, the candidate revision, and what follows from the one on show. */
#include "document-private.h"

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
static LqStep *step_new(LqSequence *sequence, LqWorldState *world) {
    return g_memdup2(&(LqStep){sequence, world}, sizeof(LqStep));
}

static void step_free(gpointer data) {
    LqStep *step = data;
    lq_sequence_unref(step->sequence);
    world_state_unref(step->world);
    g_free(step);
}

static const LqStep *get_step(LqDocument *self) {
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
    return self->stage.plan;
}

const LqProblems *lq_document_get_problems(LqDocument *self) {
    return self->candidate ? self->problems : self->accepted_problems;
}

const LqFrame *lq_document_get_frame(LqDocument *self) {
    return self->stage.frame;
}

/* With the frames that no camera covers among the problems, as a render would find them. */
static LqPlan *prepare(LqDocument *self, const LqSequence *sequence, LqProblems *problems) {
    LqPlan *plan = lq_plan_prepare_preview(lq_document_get_scene(self)->world, sequence, problems);
    LqClock clock = lq_sequence_get_clock(sequence);
    LqFrameRange frames;
    if (lq_problems_count_errors(problems) == 0 &&
        lq_plan_get_default_frames(plan, &clock, &frames, problems))
        lq_plan_check_frames(plan, &clock, frames, problems);
    return plan;
}

/* Takes over the plan and the problems of the revision that is now on show, and tells everyone. */
static void publish(LqDocument *self, LqPlan *plan, LqProblems *problems) {
    g_autoptr(LqPlan) before = lq_plan_ref(self->stage.plan);
    const LqWorld *world_before = lq_plan_get_world(before);
    LqRatio factor = lq_ratio_new(lq_plan_get_sequence(plan)->ticks_per_second,
                                  lq_plan_get_sequence(before)->ticks_per_second);
    gboolean rescaled = factor.num != factor.den;
    if (rescaled) {
        lq_document_rescale_playhead(self, factor);
        lq_document_rescale_selection(self, factor);
    }
    LqProblems **slot = self->candidate ? &self->problems : &self->accepted_problems;
    g_clear_pointer(slot, lq_problems_free);
    *slot = problems;
    lq_stage_set(&self->stage, plan, self->time);
    gboolean reselected = lq_document_follow_selection(self, world_before);
    lq_document_restage_shown(self);

    lq_document_emit(self, LQ_SIGNAL_CHANGED);
    if (rescaled)
        lq_document_emit(self, LQ_SIGNAL_TIME_CHANGED);
    if (reselected)
        lq_document_emit(self, LQ_SIGNAL_SELECTION_CHANGED);
    lq_document_emit(self, LQ_SIGNAL_VIEW_CHANGED);
}

static void refresh(LqDocument *self) {
    LqProblems *problems = lq_problems_new();
    publish(self, prepare(self, lq_document_get_sequence(self), problems), problems);
}

void lq_document_start_revisions(LqDocument *self, const LqSequence *sequence,
                                 const LqScene *scene) {
    self->history =
        lq_history_new(step_new(lq_sequence_ref(sequence), world_state_new(scene)), step_free);
    self->saved = lq_sequence_ref(sequence);
    self->saved_world = g_rc_box_acquire(get_step(self)->world);
    self->accepted_problems = lq_problems_new();
    lq_stage_set(&self->stage, prepare(self, sequence, self->accepted_problems), self->time);
}

void lq_document_release_revisions(LqDocument *self) {
    g_clear_pointer(&self->history, lq_history_free);
    g_clear_pointer(&self->candidate, lq_sequence_unref);
    g_clear_pointer(&self->saved, lq_sequence_unref);
    g_clear_pointer(&self->saved_world, world_state_unref);
    g_clear_pointer(&self->problems, lq_problems_free);
    g_clear_pointer(&self->accepted_problems, lq_problems_free);
}

/* Places and messages shift as keys come and go, so the kind and the chief id identify it. */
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
    refresh(self);
    return TRUE;
}

gboolean lq_document_accept(LqDocument *self, const char *name, LqSequence *revision,
                            gboolean keys_unkeyed, LqProblems *problems) {
    g_autoptr(LqSequence) owned = revision;
    g_autoptr(LqProblems) found = lq_problems_new();
    g_autoptr(LqPlan) plan = revision ? prepare(self, revision, found) : NULL;
    if (!plan || report_new_errors(self, found, problems)) {
        drop_candidate_revision(self);
        return FALSE;
    }
    g_clear_pointer(&self->candidate, lq_sequence_unref);
    if (keys_unkeyed)
        lq_document_forget_unkeyed(self);
    if (revision != get_step(self)->sequence)
        lq_history_push(self->history, name,
                        step_new(g_steal_pointer(&owned), g_rc_box_acquire(get_step(self)->world)));
    publish(self, g_steal_pointer(&plan), g_steal_pointer(&found));
    return TRUE;
}

gboolean lq_document_try_commit(LqDocument *self, const char *name, LqSequence *revision,
                                LqProblems *problems) {
    return lq_document_accept(self, name, revision, FALSE, problems);
}

gboolean lq_document_commit(LqDocument *self, const char *name, LqSequence *revision,
                            LqProblems *problems) {
    if (lq_document_try_commit(self, name, revision, problems))
        return TRUE;
    lq_document_refuse(self, problems);
    return FALSE;
}

void lq_document_propose(LqDocument *self, LqSequence *revision) {
    g_return_if_fail(revision != NULL);
    g_autoptr(LqSequence) before = self->candidate;
    self->candidate = revision;
    refresh(self);
}

gboolean lq_document_drop_candidate(LqDocument *self) {
    gboolean had_unkeyed = lq_document_has_unkeyed(self);
    lq_document_drop_unkeyed(self);
    return drop_candidate_revision(self) || had_unkeyed;
}

/* Shows the history's current step, with nothing of the step before laid over it. */
static void arrive(LqDocument *self) {
    g_clear_pointer(&self->candidate, lq_sequence_unref);
    lq_document_forget_unkeyed(self);
    refresh(self);
}

void lq_document_commit_both(LqDocument *self, const char *name, LqSequence *revision,
                             const LqScene *scene) {
    lq_history_push(self->history, name, step_new(revision, world_state_new(scene)));
    self->has_world_steps = TRUE;
    arrive(self);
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
    refresh(self);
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
    arrive(self);
    return TRUE;
}

gboolean lq_document_redo(LqDocument *self) {
    if (!lq_history_redo(self->history))
        return FALSE;
    arrive(self);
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
    lq_document_emit(self, LQ_SIGNAL_CHANGED);
}

void lq_document_set_world_modified(LqDocument *self, gboolean modified) {
    g_clear_pointer(&self->saved_world, world_state_unref);
    if (!modified)
        self->saved_world = g_rc_box_acquire(get_step(self)->world);
    lq_document_emit(self, LQ_SIGNAL_CHANGED);
}
