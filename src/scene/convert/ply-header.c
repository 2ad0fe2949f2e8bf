#include "ply-header.h"

static const LqPlyType types[] = {
    {"char", "int8", 1, LQ_PLY_SIGNED},   {"uchar", "uint8", 1, LQ_PLY_UNSIGNED},
    {"short", "int16", 2, LQ_PLY_SIGNED}, {"ushort", "uint16", 2, LQ_PLY_UNSIGNED},
    {"int", "int32", 4, LQ_PLY_SIGNED},   {"uint", "uint32", 4, LQ_PLY_UNSIGNED},
    {"float", "float32", 4, LQ_PLY_REAL}, {"double", "float64", 8, LQ_PLY_REAL},
};

static const struct {
    const char *name;
    LqPlyRole role;
} roles[] = {
    {"x", LQ_PLY_X},
    {"y", LQ_PLY_Y},
    {"z", LQ_PLY_Z},
    {"nx", LQ_PLY_NX},
    {"ny", LQ_PLY_NY},
    {"nz", LQ_PLY_NZ},
    {"normal_x", LQ_PLY_NX},
    {"normal_y", LQ_PLY_NY},
    {"normal_z", LQ_PLY_NZ},
    {"red", LQ_PLY_RED},
    {"green", LQ_PLY_GREEN},
    {"blue", LQ_PLY_BLUE},
    {"r", LQ_PLY_RED},
    {"g", LQ_PLY_GREEN},
    {"b", LQ_PLY_BLUE},
    {"diffuse_red", LQ_PLY_RED},
    {"diffuse_green", LQ_PLY_GREEN},
    {"diffuse_blue", LQ_PLY_BLUE},
    {"alpha", LQ_PLY_ALPHA},
    {"a", LQ_PLY_ALPHA},
    {"diffuse_alpha", LQ_PLY_ALPHA},
    {"opacity", LQ_PLY_OPACITY},
    {"specular_power", LQ_PLY_SHININESS},
    {"texnumber", LQ_PLY_TEXTURE},
    {"vertex1", LQ_PLY_EDGE_START},
    {"vertex2", LQ_PLY_EDGE_END},
    {"u", LQ_PLY_U},
    {"v", LQ_PLY_V},
    {"s", LQ_PLY_U},
    {"t", LQ_PLY_V},
    {"tx", LQ_PLY_U},
    {"ty", LQ_PLY_V},
    {"texture_u", LQ_PLY_U},
    {"texture_v", LQ_PLY_V},
    {"vertex_indices", LQ_PLY_INDICES},
    {"vertex_index", LQ_PLY_INDICES},
    {"texcoord", LQ_PLY_CORNER_UVS},
};

static const LqPlyType *find_type(LqText word) {
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
        if (lq_text_is(word, types[i].name) || lq_text_is(word, types[i].alias))
            return &types[i];
    return NULL;
}

static LqPlyRole find_role(LqText name, gboolean is_list) {
    for (gsize i = 0; i < G_N_ELEMENTS(roles); i++)
        if (lq_text_is(name, roles[i].name) && is_list == (roles[i].role >= LQ_PLY_INDICES))
            return roles[i].role;
    return LQ_PLY_UNUSED;
}

static LqPlyContent find_content(LqText name) {
    static const char *const names[LQ_PLY_OTHER] = {"vertex", "face", "tristrips", "edge",
                                                    "material"};
    LqPlyContent content = 0;
    while (content < LQ_PLY_OTHER && !lq_text_is(name, names[content]))
        content++;
    return content;
}

static gboolean add_element(LqPlyHeader *header, LqText line) {
    LqPlyElement element = {.first = header->properties->len, .end = header->properties->len};
    double count = 0;
    if (!lq_text_take_word(&line, &element.name) || !lq_text_take_number(&line, &count) ||
        !(count >= 0 && count < 0x1p53))
        return FALSE;
    element.count = (guint64)count;
    element.content = find_content(element.name);
    if (element.content == LQ_PLY_VERTICES)
        header->vertex_count = element.count;
    g_array_append_val(header->elements, element);
    return TRUE;
}

static gboolean add_property(LqPlyHeader *header, LqConversion *conversion, LqText line) {
    LqPlyProperty property = {0};
    LqText word;
    lq_text_take_word(&line, &word);
    gboolean is_list = lq_text_is(word, "list");
    if (is_list) {
        lq_text_take_word(&line, &word);
        property.count_type = find_type(word);
        lq_text_take_word(&line, &word);
    }
    property.type = find_type(word);
    if (!property.type || (is_list && !property.count_type) ||
        !lq_text_take_word(&line, &property.name) || header->elements->len == 0)
        return FALSE;
    if (lq_text_is(property.name, "f_dc_0"))
        lq_conversion_warn(conversion, LQ_PROBLEM_UNSUPPORTED,
                           _("Gaussian splats become plain points"));
    property.role = find_role(property.name, is_list);
    g_array_append_val(header->properties, property);
    LqPlyElement *element =
        &g_array_index(header->elements, LqPlyElement, header->elements->len - 1);
    element->types[property.role] = property.type;
    element->end++;
    return TRUE;
}

static gboolean read_line(LqPlyHeader *header, LqConversion *conversion, LqText line) {
    LqText keyword, word;
    lq_text_take_word(&line, &keyword);
    if (lq_text_is(keyword, "element"))
        return add_element(header, line);
    if (lq_text_is(keyword, "property"))
        return add_property(header, conversion, line);
    lq_text_take_word(&line, &word);
    if (lq_text_is(keyword, "format")) {
        header->is_text = lq_text_is(word, "ascii");
        header->is_big_endian = lq_text_is(word, "binary_big_endian");
        header->has_format =
            header->is_text || header->is_big_endian || lq_text_is(word, "binary_little_endian");
    } else if (lq_text_is(word, "TextureFile") && !lq_text_is_blank(line)) {
        g_autofree char *file = lq_text_dup(line);
        guint material = lq_model_add_material(&conversion->model, file);
        lq_model_add_map(conversion->model.materials->pdata[material], LQ_MAP_COLOR, "TextureFile",
                         file);
    }
    return TRUE;
}

gboolean lq_ply_header_read(LqPlyHeader *header, LqConversion *conversion, LqText *text,
                            GError **error) {
    header->elements = g_array_new(FALSE, FALSE, sizeof(LqPlyElement));
    header->properties = g_array_new(FALSE, FALSE, sizeof(LqPlyProperty));
    const char *fault = lq_text_find_encoding_fault(*text);
    LqText line;
    if (lq_text_take_line(text, &line) && !lq_text_is(line, "ply"))
        return lq_conversion_refuse(conversion, 0, error, "%s",
                                    fault ? fault : _("this is no PLY file"));
    while (lq_text_take_line(text, &line)) {
        if (lq_text_is(line, "end_header"))
            return header->has_format ||
                   lq_conversion_refuse(conversion, 0, error,
                                        _("the header names no known format"));
        if (!read_line(header, conversion, line) && !lq_text_is_blank(*text))
            return lq_conversion_refuse(conversion, text->line, error, _("the header is damaged"));
    }
    return lq_conversion_refuse(conversion, 0, error, _("the file is cut short: it has no \"%s\""),
                                "end_header");
}

void lq_ply_header_clear(LqPlyHeader *header) {
    g_array_unref(header->elements);
    g_array_unref(header->properties);
}
