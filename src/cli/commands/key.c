/* luseq key: sets one key, or a base value, in the file's units. */
#include "base/parse-number.h"
#include "edit-file.h"
#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/keys.h"
#include "edit/timebase.h"

typedef struct {
    const char *binding, *channel, *value, *at;
    LqInterpolation interpolation;
} KeyFlags;

/* The edit checks later that the value's type suits the channel. */
static LqValue read_value(const char *text) {
    static const LqValueShape shapes[] = {LQ_SHAPE_NONE, LQ_SHAPE_NUMBER, LQ_SHAPE_NONE,
                                          LQ_SHAPE_TRIPLE, LQ_SHAPE_QUAD};
    LqValue value = {LQ_SHAPE_NUMBER};
    if (!lq_parse_number(text, &value.number))
        value.shape = shapes[lq_parse_numbers(text, 4, value.parts)];
    if (value.shape != LQ_SHAPE_NONE)
        return value;
    return g_str_equal(text, "true") || g_str_equal(text, "false")
               ? lq_value_from_flag(*text == 't')
               : lq_value_from_name(text);
}

static LqSequence *set_key(const LqProject *project, gpointer data, LqProblems *problems) {
    const KeyFlags *options = data;
    LqValue value = read_value(options->value);
    const char *binding = lq_cli_find_part(project, LQ_PART_BINDING, options->binding, problems);
    LqTime time;
    LqKeyRef key;
    if (!binding || !lq_cli_read_time(project->sequence, options->at, &time, problems))
        return NULL;
    if (!options->at)
        return lq_edit_set_base(project->sequence, binding, options->channel, &value, problems);
    g_autoptr(LqSequence) result =
        lq_edit_fit_time(project->sequence, lq_sequence_get_scene_time(project->sequence, time),
                         &key.tick, problems);
    if (!result ||
        !lq_edit_advance(&result, lq_edit_set_key(result, binding, options->channel,
                                                  lq_time_from_tick(key.tick), value, problems)))
        return NULL;
    key.track = lq_sequence_find_track_for(result, binding, options->channel)->id;
    return options->interpolation == LQ_INTERPOLATION_DEFAULT
               ? g_steal_pointer(&result)
               : lq_edit_set_interpolation(result, (LqKeyRefs){&key, 1}, options->interpolation,
                                           problems);
}

static int run(char **argv) {
    const char *value = NULL, *at = NULL, *interpolation = NULL;
    const GOptionEntry entries[] = {
        LQ_TEXT_OPTION("value", &value, N_("A number, X,Y,Z, X,Y,Z,W, true, false or a name"),
                       N_("VALUE")),
        LQ_TEXT_OPTION("at", &at, N_("A frame, or seconds such as 2s (none: set the base value)"),
                       N_("TIME")),
        LQ_TEXT_OPTION("interpolation", &interpolation,
                       N_("After the key: step, linear, cubic, ease-in, ease-out or ease-in-out"),
                       N_("KIND")),
        {0},
    };
    char **operands = lq_cli_parse(argv, entries, 3);
    if (!value)
        lq_cli_usage_error(_("--value is missing"));
    if (interpolation && !at)
        lq_cli_usage_error(_("--interpolation goes with --at"));
    guint span = lq_cli_get_choice("--interpolation", interpolation,
                                   lq_form_interpolation.choices + LQ_INTERPOLATION_STEP);
    return lq_cli_edit(
        operands[0], NULL, set_key,
        &(KeyFlags){operands[1], operands[2], value, at,
                    interpolation ? LQ_INTERPOLATION_STEP + span : LQ_INTERPOLATION_DEFAULT});
}

const LqCommand lq_command_key = {
    "key",
    N_("SEQ BINDING CHANNEL --value VALUE"),
    N_("Set a key, or a base value, in metres and radians"),
    N_("luseq key tour.luseq.json camera translation --at 48 --value 0,1.6,-2\n"
       "luseq key tour.luseq.json camera lens.focal_length --at 2s --value 85 --interpolation "
       "cubic"),
    run,
};
