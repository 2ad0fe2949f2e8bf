/* The custom fields of clips, sounds, titles and markers. */
#include "edit/clips.h"
#include "edit/draft.h"
#include "edit/timebase.h"
#include "fields/number-text.h"
#include "page.h"

/* Clips */

static guint find_model(const LqPlan *plan, const LqClip *clip) {
    const LqPlanBinding *binding = lq_plan_find_binding(plan, clip->binding);
    return binding ? lq_world_find_model(lq_plan_get_world(plan), binding->node) : LQ_NONE;
}

/* A choice is an index. One that names no animation is what the clip has now. */
static LqSequence *set_animation(LqPageEdit *edit) {
    const LqPlan *plan = edit->timeline->rows->plan;
    const LqWorld *world = lq_plan_get_world(plan);
    guint model = find_model(plan, &edit->draft.clip), choice = lq_page_edit_get_choice(edit);
    if (model != LQ_NONE && choice < world->models.items[model].animations.count)
        edit->draft.clip.animation = lq_world_name_animation(
            world, model,
            world->animations.items[world->models.items[model].animations.items[choice]]);
    return lq_page_edit_put(edit);
}

static void add_animation(LqPage *page, const LqPartField *field, const void *item) {
    const LqWorld *world = lq_plan_get_world(page->plan);
    const LqClip *clip = item;
    guint model = find_model(page->plan, clip);
    if (model == LQ_NONE)
        return;
    LqChoices choices = lq_choices_new(NULL);
    LQ_EACH (index, world->models.items[model].animations) {
        const LqAnimation *each = world->animations.items[*index];
        lq_choices_add(&choices, lq_page_print(page, "%u", each->index),
                       lq_scratch_keep(page->memory, lq_animation_get_label(each)));
    }
    const LqAnimation *own = lq_world_find_animation(world, model, &clip->animation);
    lq_page_add_choice(page, _(field->label), choices,
                       own ? lq_page_print(page, "%u", own->index) : _("Missing"), set_animation);
}

static LqSequence *set_speed(LqPageEdit *edit) {
    return lq_speed_parse(edit->value->name, &edit->draft.clip.speed)
               ? lq_page_edit_put(edit)
               : lq_page_edit_refuse(edit, _("Type a speed such as 80%, 2 or 1/3"));
}

static void add_speed(LqPage *page, const LqPartField *field, const void *item) {
    const LqClip *clip = item;
    if (clip->pace == LQ_PACE_TIME)
        lq_page_add_text(page, _(field->label), lq_speed_show(clip->speed).text, set_speed);
}

static void add_stride(LqPage *page, const LqPartField *field, const void *item) {
    if (((const LqClip *)item)->pace == LQ_PACE_DISTANCE)
        lq_page_add_member(page, field);
}

/* Sounds */

static void add_file(LqPage *page, const LqPartField *field, const void *item) {
    if (!G_STRUCT_MEMBER(const char *, item, lq_part_types[page->item.kind].file))
        return;
    GVariant *target =
        g_variant_new_printf("%s/%s", lq_part_get_member(page->item.kind), page->item.id);
    lq_page_add_member(page, field)->button =
        (LqPageButton){lq_page_name_action(page, "timeline.find-file", target),
                       "document-open-symbolic", _("Choose Another File")};
}

static LqSequence *set_path(LqPageEdit *edit) {
    edit->draft.sound.path = edit->value->name;
    return lq_page_edit_put(edit);
}

/* A required member cannot be left out, as empty text would have it. */
static void add_sound_file(LqPage *page, const LqPartField *field, const void *item) {
    add_file(page, field, item);
    ((LqPageRow *)page->rows->pdata[page->rows->len - 1])->set = set_path;
}

static LqSequence *set_gain(LqPageEdit *edit) {
    return lq_gain_parse(edit->value->name, &edit->draft.sound.gain)
               ? lq_page_edit_put(edit)
               : lq_page_edit_refuse(edit,
                                     _("Type a factor such as 0.5, or decibels such as -6 dB"));
}

static void add_gain(LqPage *page, const LqPartField *field, const void *item) {
    lq_page_add_text(page, _(field->label), lq_number_show(((const LqSound *)item)->gain).text,
                     set_gain);
}

/* Titles. The field has one line, so a line break is typed as \n, and a backslash before n doubled.
 */

static LqSequence *set_text(LqPageEdit *edit) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *next = edit->value->name; *next; next++) {
        gboolean is_escape = *next == '\\' && (next[1] == 'n' || next[1] == '\\');
        next += is_escape;
        g_string_append_c(text, is_escape && *next == 'n' ? '\n' : *next);
    }
    edit->draft.title.text = text->str;
    return lq_page_edit_put(edit);
}

static void add_text(LqPage *page, const LqPartField *field, const void *item) {
    const LqTitle *title = item;
    if (!title->text)
        return;
    g_autoptr(GString) typed = g_string_new(title->text);
    g_string_replace(typed, "\\", "\\\\", 0);
    g_string_replace(typed, "\n", "\\n", 0);
    lq_page_add_text(page, _(field->label), typed->str, set_text);
}

static void add_if_text(LqPage *page, const LqPartField *field, const void *item) {
    if (((const LqTitle *)item)->text)
        lq_page_add_member(page, field);
}

static void add_if_image(LqPage *page, const LqPartField *field, const void *item) {
    if (((const LqTitle *)item)->image)
        lq_page_add_member(page, field);
}

static int compare_families(gconstpointer a, gconstpointer b) {
    return g_ascii_strcasecmp(pango_font_family_get_name(*(PangoFontFamily *const *)a),
                              pango_font_family_get_name(*(PangoFontFamily *const *)b));
}

static void add_font(LqPage *page, const LqPartField *field, const void *item) {
    if (!((const LqTitle *)item)->text)
        return;
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    pango_context_list_families(gtk_widget_get_pango_context(GTK_WIDGET(page->timeline)), &families,
                                &count);
    if (count > 0)
        qsort(families, (gsize)count, sizeof(gpointer), compare_families);
    LqChoices choices = lq_choices_new(NULL);
    lq_choices_add(&choices, "", _("The System’s Sans-Serif"));
    for (int i = 0; i < count; i++) {
        const char *name = lq_page_print(page, "%s", pango_font_family_get_name(families[i]));
        lq_choices_add(&choices, name, name);
    }
    lq_page_add_member_choice(page, field, choices);
}

static void add_color(LqPage *page, const LqPartField *field, const void *item) {
    lq_page_add_member(page, field)->property.type = LQ_TYPE_COLOR;
}

/* It stays where the timeline shows it. */
static LqSequence *set_film_time(LqPageEdit *edit) {
    LqMarker marker = *(const LqMarker *)lq_item_find(edit->sequence, edit->row->item);
    if (marker.film_time == edit->value->flag)
        return lq_sequence_ref(edit->sequence);
    marker.tick = lq_time_round(
        marker.film_time ? lq_timeline_to_scene(edit->timeline, lq_time_from_tick(marker.tick))
                         : lq_timeline_to_film(edit->timeline, marker.tick));
    marker.film_time = edit->value->flag;
    return lq_sequence_with(edit->sequence, LQ_PART_MARKER, &marker);
}

const LqCustomField lq_media_fields[] = {
    {LQ_PART_CLIP, "animation", add_animation},
    {LQ_PART_CLIP, "speed", add_speed},
    {LQ_PART_CLIP, "stride", add_stride},
    {LQ_PART_SOUND, "path", add_sound_file},
    {LQ_PART_SOUND, "gain", add_gain},
    {LQ_PART_TITLE, "text", add_text},
    {LQ_PART_TITLE, "image", add_file},
    {LQ_PART_TITLE, "font", add_font},
    {LQ_PART_TITLE, "size", add_if_text},
    {LQ_PART_TITLE, "scale", add_if_image},
    {LQ_PART_TITLE, "color", add_color},
    {LQ_PART_TITLE, "bold", add_if_text},
    {LQ_PART_TITLE, "italic", add_if_text},
    {LQ_PART_TITLE, "shadow", add_if_text},
    {LQ_PART_TITLE, "align", add_if_text},
    {LQ_PART_MARKER, "film_time", .set = set_film_time},
    {0},
};
