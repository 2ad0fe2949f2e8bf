/* Parses an invocation's text into values. */
#include "base/parse-number.h"
#include "edit/timebase.h"
#include "eval/labels.h"
#include "generator-context.h"

gboolean lq_gen_fail(LqGenContext *ctx, const LqGenParam *param, const char *format, ...) {
    g_autofree char *flag = param ? g_strconcat("--", param->name, NULL) : NULL;
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem =
        lq_problems_add_va(ctx->problems, LQ_PROBLEM_BAD_VALUE, NULL, flag, format, arguments);
    va_end(arguments);
    if (param)
        lq_problem_add_id(problem, param->name);
    return FALSE;
}

void lq_gen_note(LqGenContext *ctx, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(ctx->result->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static gboolean fail_to_parse(GError **error, const char *text, const char *expected) {
    return lq_fail(error, LQ_ERROR_INVALID, _("“%s” is not %s"), text, expected);
}

static gboolean check_number(const LqGenParam *param, double number, GError **error) {
    return (number >= param->min && number <= param->max) ||
           lq_fail(error, LQ_ERROR_INVALID, _("%s is not from %s to %s"),
                   lq_number_format(number).text, lq_number_format(param->min).text,
                   lq_number_format(param->max).text);
}

static gboolean read_triple(const LqGenParam *param, const char *text, LqVec3 *out,
                            GError **error) {
    static const LqGenParam any_position = {.min = -LQ_MAX_COORDINATE, .max = LQ_MAX_COORDINATE};
    double parts[3];
    if (lq_parse_numbers(text, 3, parts) != 3)
        return fail_to_parse(error, text, _("three numbers, such as 1,0.5,-2"));
    for (guint i = 0; i < 3; i++)
        if (!check_number(param->kind == LQ_PARAM_TRIPLE ? param : &any_position, parts[i], error))
            return FALSE;
    *out = (LqVec3){parts[0], parts[1], parts[2]};
    return TRUE;
}

/* Rounds to the nearest tick, which is under a thousandth of a frame here. */
static gboolean read_time(const LqGenContext *ctx, const char *text, LqTick *out, GError **error) {
    LqTime time;
    if (!lq_clock_parse_time(&ctx->clock, text, FALSE, &time, error))
        return FALSE;
    *out = lq_time_round(time);
    return TRUE;
}

static gboolean read_orientation(const LqGenParam *param, const char *text, LqGenArgument *pose,
                                 GError **error) {
    double parts[4];
    pose->has_rotation = TRUE;
    if (g_ascii_strncasecmp(text, "at ", 3) == 0) {
        LqVec3 target;
        if (!read_triple(param, text + 3, &target, error))
            return FALSE;
        pose->rotation = lq_quat_look(lq_vec3_sub(target, pose->triple), (LqVec3){0, 1, 0});
        return lq_vec3_distance(target, pose->triple) > 0 ||
               lq_fail(error, LQ_ERROR_INVALID, _("a pose cannot look at its own position"));
    }
    guint count = lq_parse_numbers(text, 4, parts);
    if (count < 3)
        return fail_to_parse(error, text, _("“at X,Y,Z”, three angles or a quaternion"));
    LqValue rotation = lq_value_from_quat(
        count == 4 ? (LqQuat){parts[0], parts[1], parts[2], parts[3]}
                   : lq_quat_from_euler((LqVec3){lq_radians(parts[0]), lq_radians(parts[1]),
                                                 lq_radians(parts[2])}));
    pose->rotation = lq_quat_normalize(rotation.quat);
    return lq_property_check_value(&lq_channels[LQ_CHANNEL_ROTATION], &rotation, error);
}

/* At spaces, except beside a comma or semicolon, or before a unit as in "2 s". */
GStrv lq_pose_split(const char *text) {
    return g_regex_split_simple("(?<![,;\\s])\\s++(?![,;]|[sf]\\s)", text, G_REGEX_RAW, 0);
}

static gboolean read_pose(const LqGenContext *ctx, const LqGenParam *param, const char *text,
                          LqGenArgument *out, GError **error) {
    g_auto(GStrv) words = lq_pose_split(text);
    if (g_strv_length(words) < 2)
        return fail_to_parse(error, text, _("a pose, such as “48 0,1.6,5 at 0,1,0”"));
    g_autofree char *orientation = g_strjoinv(" ", words + 2);
    return read_time(ctx, words[0], &out->tick, error) &&
           read_triple(param, words[1], &out->triple, error) &&
           (!*orientation || read_orientation(param, orientation, out, error));
}

static gboolean read_choice(const char *const *choices, const char *text, guint64 *out,
                            GError **error) {
    for (*out = 0; choices[*out]; ++*out)
        if (g_ascii_strcasecmp(text, choices[*out]) == 0)
            return TRUE;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return lq_fail(error, LQ_ERROR_INVALID, _("“%s” is not one of %s"), text, list);
}

static gboolean read_id(const LqGenContext *ctx, LqPartKind part, const char *text,
                        const char **out, GError **error) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    const char *id = lq_part_resolve(ctx->plan, ctx->sequence, part, text, problems);
    if (!id) {
        const LqProblem *problem = lq_problems_get(problems, 0);
        g_autofree char *message = lq_join_sentences(problem->message, problem->repair);
        return lq_fail(error, LQ_ERROR_INVALID, "%s", message);
    }
    *out = lq_scratch_keep(ctx->scratch, g_strdup(id));
    return TRUE;
}

static gboolean read_value(const LqGenContext *ctx, const LqGenParam *param, const char *text,
                           LqGenArgument *out, GError **error) {
    switch (param->kind) {
    case LQ_PARAM_BINDING:
        return read_id(ctx, LQ_PART_BINDING, text, &out->id, error);
    case LQ_PARAM_PATH:
        return read_id(ctx, LQ_PART_PATH, text, &out->id, error);
    case LQ_PARAM_TIME:
        return read_time(ctx, text, &out->tick, error);
    case LQ_PARAM_NUMBER:
        return lq_parse_number(text, &out->number)
                   ? check_number(param, out->number, error)
                   : fail_to_parse(error, text, _("a number, such as 1.5"));
    case LQ_PARAM_INTEGER:
        return g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &out->whole, NULL)
                   ? check_number(param, (double)out->whole, error)
                   : fail_to_parse(error, text, _("a whole number"));
    case LQ_PARAM_FLAG:
        return read_choice((const char *[]){"off", "on", NULL}, text, &out->whole, error);
    case LQ_PARAM_CHOICE:
        return read_choice(param->choices, text, &out->whole, error);
    case LQ_PARAM_POSE:
        return read_pose(ctx, param, text, out, error);
    default:
        return read_triple(param, text, &out->triple, error);
    }
}

static gboolean parse_param(LqGenContext *ctx, const LqGenParam *param) {
    const char *text = lq_invocation_get(ctx->invocation, param->name);
    if (!text && !param->fallback)
        return param->automatic || lq_gen_fail(ctx, param, _("this must be given"));
    g_auto(GStrv) lines = g_strsplit_set(text ? text : param->fallback, "\r\n", -1);
    GArray *values = g_array_new(FALSE, FALSE, sizeof(LqGenArgument));
    g_hash_table_insert(ctx->arguments, (gpointer)param, values);
    for (char **line = lines; *line; line++) {
        g_autoptr(GError) error = NULL;
        LqGenArgument value = {0};
        if (!*g_strstrip(*line))
            continue;
        if (values->len == (param->is_list ? LQ_MAX_LIST_LENGTH : 1))
            return lq_gen_fail(ctx, param, _("the most values that this takes is %u"), values->len);
        if (!read_value(ctx, param, *line, &value, &error))
            return param->is_list
                       ? lq_gen_fail(ctx, param, _("value %u: %s"), values->len + 1, error->message)
                       : lq_gen_fail(ctx, param, "%s", error->message);
        g_array_append_val(values, value);
    }
    return TRUE;
}

gboolean lq_gen_parse_arguments(LqGenContext *ctx) {
    gboolean is_valid = TRUE;
    for (const LqGenParam *const *param = ctx->generator->params; *param; param++)
        is_valid &= parse_param(ctx, *param);
    return is_valid;
}

LqGenArguments lq_gen_get_args(const LqGenContext *ctx, const LqGenParam *param) {
    const GArray *values = g_hash_table_lookup(ctx->arguments, param);
    return values ? (LqGenArguments){(const LqGenArgument *)values->data, values->len}
                  : (LqGenArguments){0};
}

const LqGenArgument *lq_gen_get_arg(const LqGenContext *ctx, const LqGenParam *param) {
    return lq_gen_get_args(ctx, param).items;
}

double lq_gen_resolve_number(LqGenContext *ctx, const LqGenParam *param, double guess) {
    if (lq_gen_get_arg(ctx, param))
        return lq_gen_get_arg(ctx, param)->number;
    double rounded = CLAMP(lq_param_round(guess), param->min, param->max);
    lq_invocation_set(ctx->invocation, param->name, lq_number_format(rounded).text);
    return rounded;
}

LqVec3 lq_gen_resolve_triple(LqGenContext *ctx, const LqGenParam *param, LqVec3 guess) {
    if (lq_gen_get_arg(ctx, param))
        return lq_gen_get_arg(ctx, param)->triple;
    LqVec3 rounded = lq_param_round_triple(guess);
    lq_invocation_set(ctx->invocation, param->name, lq_triple_format(rounded).text);
    return rounded;
}
