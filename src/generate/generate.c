/* One run of a generator, from the recipe to a prepared candidate. */
#include "apply/apply.h"

#include "edit/spans.h"
#include "edit/timebase.h"

#include "model/sequence-file.h"

/* Ticks a frame, at least, so that keys can go between frames. */
#define MIN_PERIOD 1024

static void clear_work(LqGenContext *work) {
    lq_invocation_free(work->recipe);
    g_clear_pointer(&work->result, lq_generated_free);
    g_ptr_array_unref(work->scratch);
    g_hash_table_unref(work->arguments);
    g_clear_pointer(&work->sequence, lq_sequence_unref);
    g_clear_pointer(&work->frame, lq_frame_free);
    g_clear_pointer(&work->plan, lq_plan_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqGenContext, clear_work)

static gboolean refine_timebase(LqGenContext *work, const LqSequence *sequence) {
    LqClock clock = lq_sequence_get_clock(sequence);
    LqRatio period;
    if (!lq_clock_get_period(&clock, &period) || period.den > G_MAXUINT32) {
        lq_edit_refuse_time(work->problems);
        return FALSE;
    }
    guint64 factor = period.den;
    for (work->period = period.num; work->period < MIN_PERIOD; work->period *= 2)
        factor *= 2;
    work->sequence = lq_edit_multiply_timebase(sequence, factor, work->problems);
    if (work->sequence)
        work->clock = lq_sequence_get_clock(work->sequence);
    return work->sequence != NULL;
}

/* Warnings that the sequence had are not the generator's to report. */
static LqPlan *prepare(LqGenContext *work, const LqSequence *sequence) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqPlan *plan = lq_plan_prepare(work->scene->world, sequence, &lq_default_limits, problems);
    for (guint i = 0; !plan && i < lq_problems_count(problems); i++)
        lq_problems_add_copy(work->problems, lq_problems_get(problems, i));
    return plan;
}

static const char *find_only_camera(const LqSequence *sequence) {
    const char *found = NULL;
    LQ_EACH (binding, sequence->bindings)
        if ((*binding)->kind == LQ_BINDING_CAMERA) {
            if (found)
                return NULL;
            found = (*binding)->id;
        }
    return found;
}

static gboolean read_arguments(LqGenContext *work) {
    if (!lq_invocation_get(work->recipe, lq_param_camera.name))
        lq_invocation_set(work->recipe, lq_param_camera.name, find_only_camera(work->sequence));
    return lq_gen_parse_arguments(work) &&
           (lq_gen_get_arg(work, &lq_param_camera) ||
            lq_gen_fail(work, &lq_param_camera, _("say which camera or object is to move")));
}

static LqRange get_asked_range(const LqGenContext *work) {
    const LqGenArgument *start = lq_gen_get_arg(work, &lq_param_start),
                        *end = lq_gen_get_arg(work, &lq_param_end);
    return (LqRange){start ? start->tick : work->sequence->range.start,
                     end ? end->tick : work->sequence->range.end};
}

/* The same generator again, on the same binding from the same time, replaces its earlier work. */
static char *find_predecessor(const LqGenContext *work) {

    const char *recalled = work->recipe->provenance_id;
    gboolean has_start =
        lq_generator_find_param(work->generator, "start") || work->generator->reads_motion;
    LQ_EACH (each, work->sequence->provenance)
        if (!recalled && has_start && g_str_equal((*each)->generator, work->generator->name) &&
            g_str_equal((*each)->binding, lq_gen_get_arg(work, &lq_param_camera)->id) &&
            (*each)->range.start == get_asked_range(work).start)
            return g_strdup((*each)->id);
    return g_strdup(recalled);
}

static gboolean lay_motion(LqGenContext *work) {
    work->plan = prepare(work, work->sequence);
    if (!work->plan)
        return FALSE;
    work->frame = lq_frame_new(work->plan);
    work->binding = lq_plan_find_binding(work->plan, lq_gen_get_arg(work, &lq_param_camera)->id);
    LqRange range = get_asked_range(work);
    /* A generator that works out its own end may start past the sequence's. */
    if (lq_generator_find_param(work->generator, "pose"))
        range.end = range.start + work->period;
    else if (!lq_gen_get_arg(work, &lq_param_end))
        range.end =
            CLAMP(range.end, range.start + work->period,
                  range.start + MIN(LQ_MAX_EXACT_TICK / work->period, LQ_MAX_GENERATED_FRAMES + 1) *
                                    work->period);
    return lq_gen_set_range(work, range, &lq_param_end) && work->generator->run(work) &&
           lq_problems_count_errors(work->problems) == 0;
}

static gboolean lengthen_sequence(LqGenContext *work) {
    if (work->range.end <= work->sequence->range.end)
        return TRUE;

    lq_gen_note(work, _("The sequence is lengthened to end at frame %g."),
                lq_gen_to_frame(work, work->range.end));
    LqSequence *longer = lq_edit_move_edge(work->sequence, (LqItem){LQ_ITEM_SEQUENCE}, LQ_EDGE_END,
                                           lq_time_from_tick(work->range.end), work->problems);
    return lq_edit_advance(&work->sequence, longer);
}

static gboolean finish(LqGenContext *work, const LqSequence *given, const char *id) {
    LqGenerated *result = work->result;
    result->sequence = lq_edit_reduce_timebase(work->sequence, work->sequence->ticks_per_second /
                                                                   given->ticks_per_second);
    result->plan = prepare(work, result->sequence);
    result->provenance = lq_sequence_find(result->sequence, LQ_PART_PROVENANCE, id);
    result->before = lq_sequence_ref(given);
    return result->plan != NULL;
}

static char *hash_revision(const LqSequence *sequence) {
    g_autoptr(GBytes) bytes = lq_sequence_serialize(sequence);
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

static LqGenerated *generated_new(void) {
    LqGenerated *generated = g_new(LqGenerated, 1);
    *generated = (LqGenerated){.position_error = NAN,
                               .angle_error = NAN,
                               .edited = g_ptr_array_new_with_free_func(g_free),
                               .notes = g_ptr_array_new_with_free_func(g_free)};
    return generated;
}

LqGenerated *lq_generate(const LqScene *scene, const LqSequence *sequence,
                         const LqInvocation *recipe, GCancellable *cancellable,
                         LqProblems *problems) {
    const LqGenerator *generator = recipe->generator;
    g_autofree char *source = hash_revision(sequence);
    g_auto(LqGenContext) work = {
        scene,
        generator,
        lq_invocation_copy(recipe),
        cancellable,
        problems,
        generated_new(),
        lq_scratch_new(),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
        source};
    if (!refine_timebase(&work, sequence) || !read_arguments(&work))
        return NULL;
    g_autofree char *id = find_predecessor(&work);
    if ((id && !lq_gen_revert(&work, id)) || !lay_motion(&work) ||
        (!generator->reads_motion && !lq_gen_revert_covered(&work)))
        return NULL;
    if (!id)
        id = lq_sequence_make_id(work.sequence, LQ_PART_PROVENANCE, generator->name);
    if (!lengthen_sequence(&work) || !lq_gen_apply(&work, id) || !finish(&work, sequence, id))
        return NULL;
    return g_steal_pointer(&work.result);
}

void lq_generated_free(LqGenerated *generated) {
    g_clear_pointer(&generated->sequence, lq_sequence_unref);
    g_clear_pointer(&generated->plan, lq_plan_unref);
    g_clear_pointer(&generated->before, lq_sequence_unref);
    g_ptr_array_unref(generated->edited);
    g_ptr_array_unref(generated->notes);
    g_free(generated);
}
