/* Calls libassimp, and reads what its log says. */
#include "collada.h"

#include <assimp/cimport.h>
#include <assimp/config.h>

/* It logs an error for each part that it cannot read, and succeeds without that part. */
static void collect_error(const char *line, char *errors) {
    const char *colon = g_str_has_prefix(line, "Error,") ? strstr(line, ": ") : NULL;
    if (colon)
        g_ptr_array_add((GPtrArray *)(void *)errors, g_strchomp(g_strdup(colon + strlen(": "))));
}

LqAssimpScene *lq_assimp_read(LqConversion *conversion, const GString *text, GError **error) {
    g_autoptr(GPtrArray) errors = g_ptr_array_new_with_free_func(g_free);
    aiAttachLogStream(&(struct aiLogStream){collect_error, (char *)errors});
    /* So that its bones are the skin's joints, one for one and in the same order. */
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, FALSE);
    LqAssimpScene *scene =
        aiImportFileFromMemoryWithProperties(text->str, (guint)text->len, 0, "dae", options);
    aiReleasePropertyStore(options);
    aiDetachAllLogStreams();
    if (!scene) {
        lq_conversion_refuse(conversion, 0, error, _("assimp cannot read its meshes: %s"),
                             aiGetErrorString());
        return NULL;
    }
    LQ_EACH_POINTER (const char, said, errors)
        lq_conversion_warn(conversion, LQ_PROBLEM_UNREADABLE,
                           _("a part may be missing, since assimp says: %s"), said);
    return scene;
}

void lq_assimp_free(LqAssimpScene *scene) {
    aiReleaseImport(scene);
}

LqModelVertex lq_assimp_get_vertex(const struct aiMesh *mesh, guint index, const guint uv_sets[2]) {
    LqModelVertex vertex = LQ_PLAIN_VERTEX;
    struct aiVector3D position = mesh->mVertices[index];
    vertex.position = (LqVec3){position.x, position.y, position.z};
    if (mesh->mNormals)
        memcpy(vertex.normal, &mesh->mNormals[index], sizeof vertex.normal);
    if (mesh->mColors[0])
        memcpy(vertex.color, &mesh->mColors[0][index], sizeof vertex.color);
    for (guint set = 0; set < 2; set++)
        if (uv_sets[set] < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[uv_sets[set]])
            memcpy(vertex.uvs[set], &mesh->mTextureCoords[uv_sets[set]][index],
                   sizeof vertex.uvs[set]);
    return vertex;
}
