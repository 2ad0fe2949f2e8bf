#include "generator-context.h"

static void free_text(gpointer text) {
    g_string_free(text, TRUE);
}

LqInvocation *lq_invocation_new(const LqGenerator *generator) {
    LqInvocation *invocation = g_new0(LqInvocation, 1);
    invocation->generator = generator;
    invocation->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_text);
    invocation->recorded_times = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return invocation;
}

LqInvocation *lq_invocation_from_provenance(const LqSequence *sequence, const char *id,
                                            LqProblems *problems) {
    const LqProvenance *provenance = lq_edit_require(sequence, LQ_PART_PROVENANCE, id, problems);
    if (!provenance)
        return NULL;
    const LqGenerator *generator = lq_generator_find(provenance->generator);
    if (!generator || provenance->version > generator->version) {
        lq_edit_refuse(
            problems, LQ_PROBLEM_UNSUPPORTED, id, _("Its keys still play, and can be edited"),
            _("“%s” was made by version %u of the generator “%s”, which this Luseq lacks"), id,
            provenance->version, provenance->generator);
        return NULL;
    }
    LqInvocation *invocation = lq_invocation_new(generator);
    invocation->provenance_id = g_strdup(id);
    LQ_EACH (given, provenance->parameters)
        lq_invocation_set(invocation, given->name, given->text);
    lq_invocation_set(invocation, lq_param_camera.name, provenance->binding);
    lq_invocation_convert_to_film(invocation, sequence, provenance->range);
    return invocation;
}

LqInvocation *lq_invocation_copy(const LqInvocation *invocation) {
    LqInvocation *copy = lq_invocation_new(invocation->generator);
    copy->provenance_id = g_strdup(invocation->provenance_id);
    g_hash_table_unref(copy->recorded_times);
    copy->recorded_times = g_hash_table_ref(invocation->recorded_times);
    for (const LqGenParam *const *param = invocation->generator->params; *param; param++)
        lq_invocation_set(copy, (*param)->name, lq_invocation_get(invocation, (*param)->name));
    return copy;
}

void lq_invocation_free(LqInvocation *invocation) {
    g_hash_table_unref(invocation->texts);
    g_hash_table_unref(invocation->recorded_times);
    g_free(invocation->provenance_id);
    g_free(invocation);
}

const LqGenerator *lq_invocation_get_generator(const LqInvocation *invocation) {
    return invocation->generator;
}

const char *lq_invocation_get(const LqInvocation *invocation, const char *name) {
    const GString *text = g_hash_table_lookup(invocation->texts, name);
    return text ? text->str : NULL;
}

void lq_invocation_set(LqInvocation *invocation, const char *name, const char *text) {
    g_autofree char *copy = g_strdup(text);
    g_hash_table_remove(invocation->texts, name);
    lq_invocation_append(invocation, name, copy);
}

void lq_invocation_append(LqInvocation *invocation, const char *name, const char *text) {
    g_autofree char *line = g_strstrip(g_strdup(text ? text : ""));
    GString *lines = g_hash_table_lookup(invocation->texts, name);
    if (*line && lines)
        g_string_append_printf(lines, "\n%s", line);
    else if (*line)
        g_hash_table_insert(invocation->texts, g_strdup(name), g_string_new(line));
}

void lq_invocation_append_pose(LqInvocation *invocation, double frame, LqVec3 translation,
                               LqQuat rotation) {
    char time[G_ASCII_DTOSTR_BUF_SIZE];
    LqVec3 angles = lq_vec3_scale(lq_quat_to_euler(rotation), lq_degrees(1));
    g_autofree char *line = g_strdup_printf(
        "%s %s %s",
        g_ascii_formatd(time, sizeof time, frame == floor(frame) ? "%.0f" : "%.3f", frame),
        lq_triple_format(lq_param_round_triple(translation)).text,
        lq_triple_format(lq_param_round_triple(angles)).text);
    lq_invocation_append(invocation, "pose", line);
}

LqShortText lq_triple_format(LqVec3 triple) {
    LqShortText text;
    g_snprintf(text.text, sizeof text.text, "%s,%s,%s", lq_number_format(triple.x).text,
               lq_number_format(triple.y).text, lq_number_format(triple.z).text);
    return text;
}
