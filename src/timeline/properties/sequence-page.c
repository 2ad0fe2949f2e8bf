/* The custom fields of the sequence and its parameters, and of a sub-sequence placed in it. */
#include "edit/additions.h"
#include "edit/draft.h"
#include "edit/references.h"
#include "edit/timebase.h"
#include "model/sequence-file.h"
#include "page.h"

static LqSequence *set_timebase(LqPageEdit *edit) {
    g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(edit->value->name), ",", '.'));
    guint64 now = edit->sequence->ticks_per_second;
    LqRatio wanted;
    if (!lq_rate_parse(text, &wanted) || wanted.den != 1 || wanted.num % now != 0)
        return lq_page_edit_refuse(
            edit, _("Type a whole multiple of the ticks a second, so that no key moves"));
    return lq_edit_multiply_timebase(edit->sequence, wanted.num / now, edit->problems);
}

static LqSequence *set_parameter_name(LqPageEdit *edit) {
    return lq_edit_rename_parameter(edit->sequence, (guint)edit->row->item.at, edit->value->name,
                                    edit->problems);
}

static LqSequence *set_parameter_type(LqPageEdit *edit) {
    LqParameter *parameter = &edit->draft.parameter;
    parameter->type = lq_page_edit_get_choice(edit);
    parameter->fallback = lq_type_get_neutral_value(parameter->type);
    return lq_page_edit_put(edit);
}

static LqSequence *set_file(LqPageEdit *edit) {
    const char *holder = edit->sequence->file ? edit->sequence->file : "/";
    g_autofree char *reference = g_strstrip(g_strdup(edit->value->name));
    g_autofree char *path = lq_path_resolve(holder, reference);
    if (g_str_equal(path, holder))
        return lq_page_edit_refuse(edit, _("A sequence cannot contain itself"));
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqSequence) child = lq_sequence_load(source, path, edit->problems);
    if (lq_problems_count_errors(edit->problems) > 0)
        return NULL;
    LqSubsequence instance = edit->draft.instance;
    instance.path = reference;
    instance.child = child;
    return lq_sequence_with(edit->sequence, LQ_PART_SUBSEQUENCE, &instance);
}

static void add_file(LqPage *page, const LqPartField *field, const void *item) {
    LqPageRow *row = lq_page_add_member(page, field);
    row->set = set_file;
    row->button = (LqPageButton){"timeline.enter", "go-next-symbolic", _("Enter the Sub-Sequence")};
}

static LqSequence *set_source_start(LqPageEdit *edit) {
    LqSubsequence instance = edit->draft.instance;
    LqClock clock = lq_sequence_get_clock(instance.child);
    LqTime time;
    if (!lq_page_edit_read_time(edit, clock, &time))
        return NULL;
    if (time.num != 0)
        return lq_page_edit_refuse(edit, _("That falls between the ticks of the sub-sequence"));
    instance.source_start = time.whole == clock.origin ? NULL : &time.whole;
    return lq_sequence_with(edit->sequence, LQ_PART_SUBSEQUENCE, &instance);
}

/* This field and those after it need the sub-sequence, which may be unreadable. */
static void add_source_start(LqPage *page, const LqPartField *field, const void *item) {
    const LqSubsequence *instance = item;
    page->skips_rest = !instance->child;
    if (instance->child)
        lq_page_add_time(page, _(field->label), lq_sequence_get_clock(instance->child),
                         lq_time_from_tick(instance->source_start ? *instance->source_start
                                                                  : instance->child->range.start),
                         set_source_start);
}

static const LqSequence *get_child(const LqSequence *sequence, LqItem element) {
    return ((const LqSubsequence *)lq_sequence_find(sequence, LQ_PART_SUBSEQUENCE, element.id))
        ->child;
}

/* A binding or a track of the sub-sequence. A parameter's value may be for any. */
static void add_child_part(LqPage *page, const LqPartField *field, const void *item) {
    const LqSequence *child = get_child(page->sequence, page->item);
    LqPartKind kind = g_str_equal(field->member, "track") ? LQ_PART_TRACK : LQ_PART_BINDING;
    LqChoices choices = lq_choices_new(NULL);
    if (page->item.kind == LQ_ITEM_ARGUMENT)
        lq_choices_add(&choices, "", _("Any"));
    LqParts parts = lq_sequence_get_parts(child, kind);
    LQ_EACH (part, parts) {
        const char *id = lq_part_get_id(*part);
        lq_choices_add(
            &choices, id,
            lq_scratch_keep(page->memory, lq_part_get_full_label(NULL, child, kind, id)));
    }
    lq_page_add_member_choice(page, field, choices);
}

static LqSequence *set_argument_name(LqPageEdit *edit) {
    LqArgument *argument = &edit->draft.argument;
    const LqSequence *child = get_child(edit->sequence, edit->row->item);
    LQ_EACH (parameter, child->parameters)
        if (g_str_equal(parameter->name, edit->value->name)) {
            argument->name = parameter->name;
            argument->type = parameter->type;
            argument->value = parameter->fallback;
        }
    return lq_page_edit_put(edit);
}

static void add_argument_name(LqPage *page, const LqPartField *field, const void *item) {
    const LqSequence *child = get_child(page->sequence, page->item);
    LqChoices names = lq_choices_new(NULL);
    LQ_EACH (parameter, child->parameters)
        lq_choices_add(&names, parameter->name, parameter->name);
    lq_page_add_member_choice(page, field, names)->set = set_argument_name;
}

const LqCustomField lq_sequence_fields[] = {
    {LQ_ITEM_SEQUENCE, "ticks_per_second", .set = set_timebase},
    {LQ_ITEM_PARAMETER, "parameter", .set = set_parameter_name},
    {LQ_ITEM_PARAMETER, "type", .set = set_parameter_type},
    {LQ_PART_SUBSEQUENCE, "path", add_file},
    {LQ_PART_SUBSEQUENCE, "source_start", add_source_start},
    {LQ_ITEM_OVERRIDE, "child", add_child_part},
    {LQ_ITEM_ARGUMENT, "name", add_argument_name},
    {LQ_ITEM_ARGUMENT, "binding", add_child_part},
    {LQ_ITEM_ARGUMENT, "track", add_child_part},
    {0},
};
