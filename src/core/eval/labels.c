#include "eval/labels.h"

#include "model/part.h"

#include <glib/gi18n-lib.h>

const LqNode *lq_plan_find_node(const LqPlan *plan, const char *binding) {
    const LqPlanBinding *resolved = plan ? lq_plan_find_binding(plan, binding) : NULL;
    return resolved && resolved->node != LQ_NONE
               ? &lq_plan_get_world(plan)->nodes.items[resolved->node]
               : NULL;
}

LqProperty lq_track_get_property(const LqPlan *plan, const LqTrack *track) {
    static const LqType types[] = {[LQ_SHAPE_FLAG] = LQ_TYPE_BOOL,
                                   [LQ_SHAPE_NAME] = LQ_TYPE_ENUM,
                                   [LQ_SHAPE_TRIPLE] = LQ_TYPE_VECTOR,
                                   [LQ_SHAPE_QUAD] = LQ_TYPE_QUATERNION};
    LqChannel channel = lq_channel_find(track->channel);
    const LqProperty *known =
        channel < LQ_CHANNEL_COUNT
            ? &lq_channels[channel]
            : lq_node_find_property(lq_plan_find_node(plan, track->binding), track->channel);
    LqValue value = track->keys.count > 0 ? track->keys.items->value : lq_value_from_number(0);
    return known ? *known : (LqProperty){track->channel, types[value.shape], value};
}

static const char *find_label(const LqPlan *plan, const LqSequence *sequence, LqPartKind kind,
                              const char *id) {
    const void *part = sequence ? lq_sequence_find(sequence, kind, id) : NULL;
    return part ? lq_part_get_label(plan, sequence, kind, part) : id;
}

const char *lq_part_get_label(const LqPlan *plan, const LqSequence *sequence, LqItemKind kind,
                              const void *part) {
    const char *id = lq_part_get_id(part);
    const char *name =
        G_STRUCT_MEMBER(const char *, part, lq_part_find_member(kind, "name")->offset);
    if (name && *name)
        return name;
    if (kind == LQ_PART_TRACK) {
        LqProperty property = lq_track_get_property(plan, part);
        return lq_property_get_label(&property);
    }
    if (kind == LQ_PART_CLIP && ((const LqClip *)part)->animation.shape == LQ_SHAPE_NAME)
        return ((const LqClip *)part)->animation.name;
    const LqTitle *title = kind == LQ_PART_TITLE ? part : NULL;
    if (title && title->text && *title->text)
        return title->text;
    const LqCut *cut = kind == LQ_PART_CUT ? part : NULL;
    if (cut && cut->camera)
        return find_label(plan, sequence, LQ_PART_BINDING, cut->camera);
    if (cut && cut->subsequence)
        return find_label(plan, sequence, LQ_PART_SUBSEQUENCE, cut->subsequence);
    const LqNode *node = kind == LQ_PART_BINDING ? lq_plan_find_node(plan, id) : NULL;
    return node && node->name ? node->name : id;
}

const char *lq_plan_get_label(const LqPlan *plan, LqPartKind kind, const char *id) {
    return find_label(plan, lq_plan_get_sequence(plan), kind, id);
}

char *lq_part_get_full_label(const LqPlan *plan, const LqSequence *sequence, LqPartKind kind,
                             const char *id) {
    const LqTrack *track =
        sequence && kind == LQ_PART_TRACK ? lq_sequence_find(sequence, kind, id) : NULL;
    const char *label = find_label(plan, sequence, kind, id);
    return track ? g_strconcat(find_label(plan, sequence, LQ_PART_BINDING, track->binding), " › ",
                               label, NULL)
                 : g_strdup(label);
}

#define MOST_CHOICES_LISTED 12

static gboolean has_name(const LqNamed *choice, const char *folded) {
    g_autofree char *own = choice->name ? g_utf8_casefold(choice->name, -1) : NULL;
    return own && g_utf8_collate(own, folded) == 0;
}

void lq_named_append(GString *list, const LqNamed *choice) {
    g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", choice->id);
    if (choice->name && !g_str_equal(choice->name, choice->id))
        g_string_append_printf(list, " (%s)", choice->name);
}

/* With `folded`, only those of that name. The caller frees the text. */
static char *list_choices(const LqNamed *choices, guint count, const char *folded) {
    GString *list = g_string_new(NULL);
    guint listed = 0;
    for (const LqNamed *each = choices; each < choices + count && listed <= MOST_CHOICES_LISTED;
         each++) {
        if (folded && !has_name(each, folded))
            continue;
        lq_named_append(list, listed++ == MOST_CHOICES_LISTED ? &(LqNamed){"…"} : each);
    }
    return g_string_free(list, FALSE);
}

guint lq_resolve_name(const LqNamed *choices, guint count, const char *noun, const char *text,
                      LqProblems *problems) {
    for (guint i = 0; i < count; i++)
        if (g_str_equal(choices[i].id, text))
            return i;
    g_autofree char *valid = g_utf8_make_valid(text, -1), *folded = g_utf8_casefold(valid, -1);
    guint found = LQ_NONE, matches = 0;
    /* A name in just that letter case comes first. */
    for (guint pass = 0; pass < 2 && matches == 0; pass++)
        for (guint i = 0; i < count; i++)
            if (pass == 0 ? g_strcmp0(choices[i].name, text) == 0
                          : has_name(&choices[i], folded) ||
                                g_ascii_strcasecmp(choices[i].id, text) == 0) {
                found = i;
                matches++;
            }
    if (matches == 1)
        return found;
    g_autofree char *list = list_choices(choices, count, matches > 0 ? folded : NULL);
    LqProblem *problem = lq_problems_add(
        problems, LQ_PROBLEM_BAD_REFERENCE, NULL, NULL,
        matches > 0 ? _("More than one %s is called “%s”") : _("There is no %s “%s”"), noun, valid);
    if (count > 0)
        lq_problem_set_repair(problem, _("Give one of these: %s"), list);
    lq_problem_add_id(problem, valid);
    return LQ_NONE;
}

const char *lq_part_resolve(const LqPlan *plan, const LqSequence *sequence, LqPartKind kind,
                            const char *text, LqProblems *problems) {
    const void *part = lq_sequence_find(sequence, kind, text);
    if (part)
        return lq_part_get_id(part);
    LqParts parts = lq_sequence_get_parts(sequence, kind);
    g_autofree LqNamed *choices = g_new(LqNamed, parts.count + 1);
    for (guint i = 0; i < parts.count; i++)
        choices[i] = (LqNamed){lq_part_get_id(parts.items[i]),
                               lq_part_get_label(plan, sequence, kind, parts.items[i])};
    guint index = lq_resolve_name(choices, parts.count, lq_part_get_noun(kind), text, problems);
    return index == LQ_NONE ? NULL : choices[index].id;
}
