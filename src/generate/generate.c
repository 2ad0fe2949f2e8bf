/* Runs a generator, from its invocation to a prepared result. */
#include "apply/apply.h"

#include "edit/attach.h"
#include "edit/spans.h"
#include "edit/timebase.h"
#include "model/sequence-file.h"

/* The fewest ticks per frame, so that keys can lie between frames. */
#define MIN_PERIOD 1024

static void clear_context(LqGenContext *ctx) {
    lq_invocation_free(ctx->invocation);
    g_clear_pointer(&ctx->result, lq_generated_free);
    g_ptr_array_unref(ctx->scratch);
    g_hash_table_unref(ctx->arguments);
    g_clear_pointer(&ctx->sequence, lq_sequence_unref);
    g_clear_pointer(&ctx->frame, lq_frame_free);
    g_clear_pointer(&ctx->plan, lq_plan_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqGenContext, clear_context)

static gboolean refine_timebase(LqGenContext *ctx, const LqSequence *sequence) {
    LqClock clock = lq_sequence_get_clock(sequence);
    LqRatio period;
    if (!lq_clock_get_period(&clock, &period) || period.den > G_MAXUINT32) {
        lq_edit_refuse_time(ctx->problems);
        return FALSE;
    }
    guint64 factor = period.den;
    for (ctx->period = period.num; ctx->period < MIN_PERIOD; ctx->period *= 2)
        factor *= 2;
    ctx->sequence = lq_edit_multiply_timebase(sequence, factor, ctx->problems);
    if (!ctx->sequence)
        return FALSE;
    g_autofree LqTimeMap *map = lq_time_map_new(ctx->sequence);
    ctx->clock = lq_sequence_get_clock(ctx->sequence);
    ctx->whole = lq_time_map_bound_scene(map, ctx->sequence->range);
    return TRUE;
}

LqSequence *lq_sequence_without_cuts(const LqSequence *sequence) {
    return lq_sequence_with_parts(sequence, LQ_PART_CUT, (LqParts){0});
}

/* Reports problems only on failure: the sequence's own warnings are not the generator's. */
static LqPlan *prepare(LqGenContext *ctx, const LqSequence *sequence) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqPlan *plan = lq_plan_prepare(ctx->scene->world, sequence, &lq_default_limits, problems);
    for (guint i = 0; !plan && i < lq_problems_count(problems); i++)
        lq_problems_add_copy(ctx->problems, lq_problems_get(problems, i));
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

static gboolean read_arguments(LqGenContext *ctx) {
    g_autoptr(LqProblems) ignored = lq_problems_new();
    ctx->plan = lq_plan_prepare_preview(ctx->scene->world, ctx->sequence, ignored); /* for names */
    if (!lq_gen_convert_to_scene(ctx))
        return FALSE;
    if (!lq_invocation_get(ctx->invocation, lq_param_camera.name))
        lq_invocation_set(ctx->invocation, lq_param_camera.name, find_only_camera(ctx->sequence));
    return lq_gen_parse_arguments(ctx) &&
           (lq_gen_get_arg(ctx, &lq_param_camera) ||
            lq_gen_fail(ctx, &lq_param_camera, _("choose the camera or object to move")));
}

static LqRange get_requested_range(const LqGenContext *ctx) {
    const LqGenArgument *start = lq_gen_get_arg(ctx, &lq_param_start),
                        *end = lq_gen_get_arg(ctx, &lq_param_end);
    return (LqRange){start ? start->tick : ctx->take.start, end ? end->tick : ctx->take.end};
}

/* A move replaces an earlier one with the same generator, binding and start. */
static char *find_replaced_move(const LqGenContext *ctx) {
    const char *regenerated = ctx->invocation->provenance_id;
    gboolean has_start =
        lq_generator_find_param(ctx->generator, "start") || ctx->generator->reads_motion;
    LQ_EACH (each, ctx->sequence->provenance)
        if (!regenerated && has_start && g_str_equal((*each)->generator, ctx->generator->name) &&
            g_str_equal((*each)->binding, lq_gen_get_arg(ctx, &lq_param_camera)->id) &&
            (*each)->range.start == get_requested_range(ctx).start)
            return g_strdup((*each)->id);
    return g_strdup(regenerated);
}

static gboolean run_generator(LqGenContext *ctx) {
    g_autoptr(LqSequence) uncut = lq_sequence_without_cuts(ctx->sequence);
    lq_plan_unref(ctx->plan);
    ctx->plan = prepare(ctx, uncut);
    if (!ctx->plan)
        return FALSE;
    ctx->frame = lq_frame_new(ctx->plan);
    ctx->binding = lq_plan_find_binding(ctx->plan, lq_gen_get_arg(ctx, &lq_param_camera)->id);
    if (!ctx->generator->reads_motion &&
        !lq_edit_require_detached(ctx->sequence, ctx->binding->id, ctx->problems))
        return FALSE;
    LqRange range = get_requested_range(ctx);
    /* A generator that computes its own end may start after the sequence ends. */
    if (lq_generator_find_param(ctx->generator, "pose"))
        range.end = range.start + ctx->period;
    else if (!lq_gen_get_arg(ctx, &lq_param_end))
        range.end =
            CLAMP(range.end, range.start + ctx->period,
                  range.start + MIN(LQ_MAX_EXACT_TICK / ctx->period, LQ_MAX_GENERATED_FRAMES + 1) *
                                    ctx->period);
    return lq_gen_set_range(ctx, range, &lq_param_end) && ctx->generator->run(ctx) &&
           lq_problems_count_errors(ctx->problems) == 0;
}

static gboolean lengthen_sequence(LqGenContext *ctx) {
    LqTick end = ctx->sequence->range.end;
    if (!lq_edit_advance(&ctx->sequence,
                         lq_edit_reach_scene_time(ctx->sequence, ctx->range.end, ctx->problems)))
        return FALSE;
    if (ctx->sequence->range.end > end)
        lq_gen_note(ctx, _("The sequence is lengthened to end at frame %g."),
                    lq_gen_to_frame(ctx, ctx->sequence->range.end));
    return TRUE;
}

static gboolean finish(LqGenContext *ctx, const LqSequence *given, const char *id) {
    LqGenerated *result = ctx->result;
    result->sequence = lq_edit_reduce_timebase(ctx->sequence, ctx->sequence->ticks_per_second /
                                                                  given->ticks_per_second);
    result->plan = prepare(ctx, result->sequence);
    result->provenance = lq_sequence_find(result->sequence, LQ_PART_PROVENANCE, id);
    result->before = lq_sequence_ref(given);
    return result->plan != NULL;
}

LqGenerated *lq_generate(const LqScene *scene, const LqSequence *sequence,
                         const LqInvocation *invocation, GCancellable *cancellable,
                         LqProblems *problems) {
    g_autoptr(GBytes) bytes = lq_sequence_serialize(sequence);
    g_autofree char *source = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    LqGenerated result = {.position_error = NAN,
                          .angle_error = NAN,
                          .edited = g_ptr_array_new_with_free_func(g_free),
                          .notes = g_ptr_array_new_with_free_func(g_free)};
    g_auto(LqGenContext) ctx = {
        .scene = scene,
        .generator = invocation->generator,
        .invocation = lq_invocation_copy(invocation),
        .cancellable = cancellable,
        .problems = problems,
        .result = g_memdup2(&result, sizeof result),
        .scratch = lq_scratch_new(),
        .arguments = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
        .source = source,
    };
    if (!refine_timebase(&ctx, sequence) || !read_arguments(&ctx))
        return NULL;
    g_autofree char *id = find_replaced_move(&ctx);
    if ((id && !lq_gen_revert(&ctx, id)) || !run_generator(&ctx) ||
        (!ctx.generator->reads_motion && !lq_gen_revert_covered(&ctx)))
        return NULL;
    if (!id)
        id = lq_sequence_make_id(ctx.sequence, LQ_PART_PROVENANCE, ctx.generator->name);
    if (!lengthen_sequence(&ctx) || !lq_gen_apply(&ctx, id) || !finish(&ctx, sequence, id))
        return NULL;
    return g_steal_pointer(&ctx.result);
}

void lq_generated_free(LqGenerated *generated) {
    g_clear_pointer(&generated->sequence, lq_sequence_unref);
    g_clear_pointer(&generated->plan, lq_plan_unref);
    g_clear_pointer(&generated->before, lq_sequence_unref);
    g_ptr_array_unref(generated->edited);
    g_ptr_array_unref(generated->notes);
    g_free(generated);
}
