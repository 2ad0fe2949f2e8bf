#include "player-private.h"

G_STATIC_ASSERT((int)LUSEQ_TYPE_QUATERNION == (int)LQ_TYPE_QUATERNION &&
                (int)LUSEQ_TYPE_ENUM == (int)LQ_TYPE_ENUM);

const char *luseq_get_version(void) {
    return LQ_VERSION;
}

bool lq_report_to_host(const LqProblems *problems, LuseqReport report, void *user_data) {
    for (guint i = 0; report && i < lq_problems_count(problems); i++) {
        const LqProblem *problem = lq_problems_get(problems, i);
        g_autofree char *text = lq_problem_format(problem);
        report(user_data,
               &(LuseqProblem){lq_problem_kind_get_name(problem->kind), problem->is_warning, text,
                               problem->place, problem->message, problem->repair,
                               (const char *const *)problem->ids->pdata, problem->ids->len});
    }
    return lq_problems_count_errors(problems) == 0;
}

LuseqTime lq_time_to_host(LqTime time) {
    return (LuseqTime){time.whole, time.num, MAX(time.den, 1)};
}

gboolean lq_time_from_host(LuseqTime time, LqTime *out) {
    LqTime fraction;
    return lq_time_scale(lq_time_from_tick(time.numerator), (LqRatio){1, MAX(time.denominator, 1)},
                         &fraction) &&
           lq_time_add_ticks(fraction, time.ticks, out);
}

LuseqValue lq_value_to_host(LqType type, const LqValue *value) {
    LuseqValue out = {(LuseqType)type};
    if (value->shape == LQ_SHAPE_NAME)
        out.name = value->name;
    else if (value->shape == LQ_SHAPE_FLAG)
        out.numbers[0] = value->flag ? 1 : 0;
    else
        memcpy(out.numbers, value->parts, lq_shape_count_parts(value->shape) * sizeof(double));
    return out;
}

LqValue lq_value_from_host(const LuseqValue *value) {
    if (value->type > LUSEQ_TYPE_QUATERNION || (value->type == LUSEQ_TYPE_ENUM && !value->name))
        return (LqValue){LQ_SHAPE_NONE};
    if (value->type == LUSEQ_TYPE_ENUM)
        return lq_value_from_name(value->name);
    if (value->type == LUSEQ_TYPE_BOOL)
        return lq_value_from_flag(value->numbers[0] != 0);
    LqValue out = {lq_type_get_shape((LqType)value->type)};
    memcpy(out.parts, value->numbers, lq_shape_count_parts(out.shape) * sizeof(double));
    return out;
}

LuseqView lq_view_to_host(const LqView *view) {
    const LqLens *lens = &view->lens;
    return (LuseqView){
        .translation = {view->translation.x, view->translation.y, view->translation.z},
        .rotation = {view->rotation.x, view->rotation.y, view->rotation.z, view->rotation.w},
        .is_orthographic = lens->projection == LQ_PROJECTION_ORTHOGRAPHIC,
        .has_depth_of_field = lens->depth_of_field,
        .fov_y = lens->fov_y,
        .ortho_height = lens->ortho_height,
        .near_plane = lens->near,
        .far_plane = lens->far,
        .shift_x = lens->shift_x,
        .shift_y = lens->shift_y,
        .focus_distance = lens->focus_distance,
        .f_stop = lens->f_stop,
    };
}

LqView lq_view_from_host(const LuseqView *view) {
    LqView out = {{view->translation[0], view->translation[1], view->translation[2]},
                  {view->rotation[0], view->rotation[1], view->rotation[2], view->rotation[3]},
                  lq_default_lens};
    LqLens *lens = &out.lens;
    lens->projection =
        view->is_orthographic ? LQ_PROJECTION_ORTHOGRAPHIC : LQ_PROJECTION_PERSPECTIVE;
    lens->depth_of_field = view->has_depth_of_field;
    lens->fov_y = view->fov_y;
    lens->ortho_height = view->ortho_height;
    lens->near = view->near_plane;
    lens->far = view->far_plane;
    lens->shift_x = view->shift_x;
    lens->shift_y = view->shift_y;
    lens->focus_distance = view->focus_distance;
    lens->f_stop = view->f_stop;
    return out;
}

void luseq_view_init(LuseqView *view) {
    *view = lq_view_to_host(&(LqView){.rotation = LQ_QUAT_IDENTITY, .lens = lq_default_lens});
}
