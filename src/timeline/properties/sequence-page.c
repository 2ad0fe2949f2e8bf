/* The settings of the sequence itself, and of a sub-sequence placed in it. */
#include "edit/additions.h"
#include "edit/references.h"
#include "edit/timebase.h"
#include "model/sequence-file.h"
#include "page.h"

static gboolean read_ratio(LqPageEdit *change, gboolean (*parse)(const char *, LqRatio *),
                           const char *refusal, LqRatio *out) {
    g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(change->value->name), ",", '.'));
    if (parse(text, out))
        return TRUE;
    lq_page_edit_refuse(change, refusal);
    return FALSE;
}

static const char *show_ratio(LqPage *sheet, LqRatio ratio) {
    return ratio.den == 1 ? lq_page_print(sheet, "%" PRIu64, ratio.num)
                          : lq_page_print(sheet, "%s", lq_ratio_format(ratio).text);
}

static LqSequence *set_rate(LqPageEdit *change) {
    return read_ratio(change, lq_rate_parse, _("Type a rate such as 24, 29.97 or 30000/1001"),
                      &change->draft.sequence.rate)
               ? lq_page_edit_put(change)
               : NULL;
}

static LqClock get_clock_from_zero(const LqSequence *sequence) {
    return (LqClock){0, sequence->ticks_per_second, sequence->rate};
}

static LqSequence *set_start(LqPageEdit *change) {
    LqClock clock = get_clock_from_zero(change->sequence);
    LqTime time;
    return lq_page_edit_read_time(change, &clock, &time)
               ? lq_edit_move_edge(change->sequence, change->setting->item, LQ_EDGE_START, time,
                                   change->problems)
               : NULL;
}

static LqSequence *set_timebase(LqPageEdit *change) {
    const char *refusal = _("Type a whole multiple of the ticks a second, so that no key moves");
    guint64 now = change->sequence->ticks_per_second;
    LqRatio wanted;
    if (!read_ratio(change, lq_rate_parse, refusal, &wanted))
        return NULL;
    if (wanted.den != 1 || wanted.num % now != 0)
        return lq_page_edit_refuse(change, refusal);
    return lq_edit_multiply_timebase(change->sequence, wanted.num / now, change->problems);
}

static LqSequence *set_parameter_name(LqPageEdit *change) {
    return lq_edit_rename_parameter(change->sequence, (guint)change->setting->item.at,
                                    change->value->name, change->problems);
}

static LqSequence *set_parameter_type(LqPageEdit *change) {
    LqParameter *parameter = &change->draft.parameter;
    parameter->type = lq_page_edit_get_choice(change);
    parameter->fallback = lq_type_get_neutral_value(parameter->type);
    return lq_page_edit_put(change);
}

static LqSequence *set_fallback(LqPageEdit *change) {
    change->draft.parameter.fallback = *change->value;
    return lq_page_edit_put(change);
}

static void add_parameter(LqPage *sheet, const LqParameter *parameter) {
    static const char *const types[] = {N_("Number"), N_("On or Off"), N_("Colour"), N_("Vector"),
                                        N_("Choice"), N_("Rotation"),  NULL};
    lq_page_offer_removal(
        sheet, lq_page_add_text(sheet, _("Parameter"), parameter->name, set_parameter_name),
        _("Remove It, and Give Its Keys the Default"));
    lq_page_add_enum(sheet, _("Type"), offsetof(LqParameter, type), types)->set =
        set_parameter_type;
    lq_page_add_value(sheet, _("Default"), &(LqProperty){.type = parameter->type},
                      parameter->fallback, set_fallback);
}

void lq_page_fill_sequence(LqPage *sheet) {
    const LqSequence *sequence = sheet->sequence;
    LqClock clock = get_clock_from_zero(sequence);
    lq_page_add(sheet, LQ_PAGE_HEADING, _("Sequence"));
    lq_page_add_name(sheet, offsetof(LqSequence, notes.name));
    lq_page_add_length(sheet, _("Length"), LQ_EDGE_END);
    lq_page_add_text(sheet, _("Frame Rate"), show_ratio(sheet, sequence->rate), set_rate)->tooltip =
        _("Keys keep their times in seconds");
    lq_page_add_text(
        sheet, _("Lead-In"),
        lq_time_show(&clock, lq_time_from_tick(sequence->range.start), sheet->timeline->format)
            .text,
        set_start)
        ->tooltip = _("How much time there is before frame 0");
    lq_page_add_text(sheet, _("Ticks a Second"),
                     show_ratio(sheet, (LqRatio){sequence->ticks_per_second, 1}), set_timebase);
    lq_page_add_number(sheet, _("Exposure"), offsetof(LqSequence, exposure), LQ_UNIT_NONE)
        ->tooltip = _("Stops, added to the World’s");
    lq_page_offer_addition(sheet, lq_page_add(sheet, LQ_PAGE_HEADING, _("Parameters")),
                           (LqItem){LQ_ITEM_PARAMETER}, _("Add a Parameter"));
    if (sequence->parameters.count == 0)
        lq_page_add(sheet, LQ_PAGE_NOTE,
                    _("A key can take its value from a parameter, which a sequence that contains "
                      "this one then sets."));
    for (guint i = 0; i < sequence->parameters.count; i++) {
        sheet->item = (LqItem){LQ_ITEM_PARAMETER, NULL, i};
        add_parameter(sheet, &sequence->parameters.items[i]);
    }
}

static LqSequence *set_speed(LqPageEdit *change) {
    return read_ratio(change, lq_ratio_parse, _("Type a speed such as 2, 0.5 or 1/3"),
                      &change->draft.instance.speed)
               ? lq_page_edit_put(change)
               : NULL;
}

static LqSequence *set_file(LqPageEdit *change) {
    const char *holder = change->sequence->file ? change->sequence->file : "/";
    g_autofree char *reference = g_strstrip(g_strdup(change->value->name));
    g_autofree char *path = lq_path_resolve(holder, reference);
    if (g_str_equal(path, holder))
        return lq_page_edit_refuse(change, _("A sequence cannot contain itself"));
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqSequence) child = lq_sequence_load(source, path, change->problems);
    if (lq_problems_count_errors(change->problems) > 0)
        return NULL;
    LqInstance instance = change->draft.instance;
    instance.path = reference;
    instance.child = child;
    return lq_sequence_with(change->sequence, LQ_PART_INSTANCE, &instance);
}

static LqSequence *set_source_start(LqPageEdit *change) {
    LqInstance instance = change->draft.instance;
    LqClock clock = lq_sequence_get_clock(instance.child);
    LqTime time;
    if (!lq_page_edit_read_time(change, &clock, &time))
        return NULL;
    if (time.num != 0)
        return lq_page_edit_refuse(change, _("That falls between the ticks of the sub-sequence"));
    instance.source_start = time.whole == clock.origin ? NULL : &time.whole;
    return lq_sequence_with(change->sequence, LQ_PART_INSTANCE, &instance);
}

/* The child's parts, by id, after a choice of none where that has a label. */
static LqChoices list_child_parts(const LqSequence *child, LqPartKind part, const char *none) {
    LqChoices choices = lq_choices_new();
    if (none)
        lq_choices_add(&choices, "", none);
    LqParts parts = lq_sequence_get_parts(child, part);
    LQ_EACH (each, parts)
        lq_choices_add(&choices, lq_part_get_id(*each), lq_part_get_id(*each));
    return choices;
}

static void add_overrides(LqPage *sheet, const LqInstance *instance, const char *id) {
    lq_page_offer_addition(sheet, lq_page_add(sheet, LQ_PAGE_HEADING, _("Bindings")),
                           (LqItem){LQ_ITEM_OVERRIDE, id}, _("Override a Binding"));
    lq_page_add_flag(sheet, _("Inherit"), offsetof(LqInstance, inherit_bindings))->tooltip =
        _("Its tracks move this sequence’s bindings of the same id");
    for (guint i = 0; i < instance->binding_overrides.count; i++) {
        sheet->item = (LqItem){LQ_ITEM_OVERRIDE, id, i};
        LqPageRow *child =
            lq_page_add_reference(sheet, _("In Place Of"), offsetof(LqBindingOverride, child),
                                  list_child_parts(instance->child, LQ_PART_BINDING, NULL));
        lq_page_offer_removal(sheet, child, _("Remove the Override"));
        LqChoices parents = lq_choices_new();
        lq_choices_add_parts(&parents, sheet, LQ_PART_BINDING, FALSE, "");
        lq_page_add_reference(sheet, _("Use"), offsetof(LqBindingOverride, parent), parents);
    }
}

static LqSequence *set_argument_name(LqPageEdit *change) {
    const LqInstance *instance =
        lq_sequence_find(change->sequence, LQ_PART_INSTANCE, change->setting->item.id);
    LqArgument *argument = &change->draft.argument;
    LQ_EACH (parameter, instance->child->parameters)
        if (g_str_equal(parameter->name, change->value->name)) {
            argument->name = parameter->name;
            argument->type = parameter->type;
            argument->value = parameter->fallback;
        }
    return lq_page_edit_put(change);
}

static LqSequence *set_argument_value(LqPageEdit *change) {
    change->draft.argument.value = *change->value;
    return lq_page_edit_put(change);
}

static void add_argument(LqPage *sheet, const LqSequence *child, const LqArgument *argument) {
    LqChoices names = lq_choices_new();
    LQ_EACH (parameter, child->parameters)
        lq_choices_add(&names, parameter->name, parameter->name);
    lq_page_offer_removal(
        sheet, lq_page_add_choice(sheet, _("Parameter"), names, argument->name, set_argument_name),
        _("Go Back to the Default"));
    lq_page_add_value(sheet, _("Value"), &(LqProperty){.type = argument->type}, argument->value,
                      set_argument_value);
    lq_page_add_reference(sheet, _("For Binding"), offsetof(LqArgument, binding),
                          list_child_parts(child, LQ_PART_BINDING, _("Any")));
    lq_page_add_reference(sheet, _("For Track"), offsetof(LqArgument, track),
                          list_child_parts(child, LQ_PART_TRACK, _("Any")));
}

void lq_page_fill_instance(LqPage *sheet, const LqInstance *instance) {
    const char *id = sheet->item.id;
    lq_page_add_identity(sheet, _("Sub-Sequence"), offsetof(LqInstance, notes.name));
    LqPageRow *file = lq_page_add_text(sheet, _("File"), instance->path, set_file);
    file->action = "timeline.enter";
    file->icon = "go-next-symbolic";
    file->action_title = _("Enter the Sub-Sequence");
    lq_page_add_edge(sheet, _("Start"), LQ_EDGE_WHOLE);
    lq_page_add_length(sheet, _("Length"), LQ_EDGE_END);
    lq_page_add_text(sheet, _("Speed"), show_ratio(sheet, instance->speed), set_speed);
    lq_page_add_flag(sheet, _("Loop"), offsetof(LqInstance, loop));
    if (!instance->child)
        return;
    LqClock clock = lq_sequence_get_clock(instance->child);
    LqTime source =
        lq_time_from_tick(instance->source_start ? *instance->source_start : clock.origin);
    lq_page_add_text(sheet, _("Plays From"),
                     lq_time_show(&clock, source, sheet->timeline->format).text, set_source_start)
        ->tooltip = _("The time inside the sub-sequence at which it starts");
    add_overrides(sheet, instance, id);
    lq_page_offer_addition(sheet, lq_page_add(sheet, LQ_PAGE_HEADING, _("Parameters")),
                           (LqItem){LQ_ITEM_ARGUMENT, id}, _("Set a Parameter"));
    for (guint i = 0; i < instance->arguments.count; i++) {
        sheet->item = (LqItem){LQ_ITEM_ARGUMENT, id, i};
        add_argument(sheet, instance->child, &instance->arguments.items[i]);
    }
}
