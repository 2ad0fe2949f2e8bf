/* The tree of one scene, and the skins that refer into it. */
#include "gltf.h"

typedef struct {
    guint drawable, node; /* the node's number in the file */
    guint joint_count;    /* that its mesh needs */
} SkinnedNode;

typedef struct {
    LqGltf *gltf;
    LqSceneData *contents;
    const LqJson *nodes;
    /* For each node of the file, or LQ_NONE. */
    guint *parents;      /* in the file */
    guint *node_indices; /* in the contents */
    GArray *skinned;
} NodeTree;

static void read_matrix(const LqJson *json, LqNode *node, LqSceneData *contents) {
    LqMat4 matrix = LQ_MAT4_IDENTITY;
    lq_gltf_get_numbers(json, "matrix", 16, matrix.m);
    if (fabs(matrix.m[3]) + fabs(matrix.m[7]) + fabs(matrix.m[11]) + fabs(matrix.m[15] - 1) > 1e-4)
        lq_json_report(json, LQ_PROBLEM_BAD_VALUE, _("the matrix's last row must be 0, 0, 0, 1"));
    matrix.m[3] = matrix.m[7] = matrix.m[11] = 0;
    matrix.m[15] = 1;
    if (!lq_mat4_to_transform(&matrix, &node->local))
        node->matrix = lq_scene_data_copy(contents, &matrix, sizeof matrix);
}

static void read_transform(const LqJson *json, LqNode *node, LqSceneData *contents) {
    if (lq_json_get_member(json, "matrix").node) {
        read_matrix(json, node, contents);
        return;
    }
    node->local.translation = lq_gltf_get_vec3(json, "translation", node->local.translation);
    node->local.scale = lq_gltf_get_vec3(json, "scale", node->local.scale);
    double q[4] = {0, 0, 0, 1};
    lq_gltf_get_numbers(json, "rotation", 4, q);
    LqQuat rotation = {q[0], q[1], q[2], q[3]};
    if (isnormal(lq_quat_dot(rotation, rotation)))
        node->local.rotation = lq_quat_normalize(rotation);
    else
        lq_json_report(json, LQ_PROBLEM_BAD_VALUE, _("the rotation is far from unit length"));
}

static void check_magnitude(const LqJson *json, const LqNode *node) {
    LqMat4 local = lq_node_get_local_matrix(node);
    for (int i = 0; i < 16; i++)
        if (!lq_constraint_allows(LQ_CONSTRAINT_NONE, local.m[i])) {
            lq_json_report(json, LQ_PROBLEM_BAD_VALUE, _("the transform must be %s"),
                           lq_constraint_describe(LQ_CONSTRAINT_NONE));
            return;
        }
}

static void attach(NodeTree *tree, const LqJson *json, LqNode *node) {
    lq_gltf_attach_camera(tree->gltf, json, node, tree->contents);
    lq_gltf_attach_light(tree->gltf, json, node, tree->contents);
    const LqGltfMesh *mesh = lq_gltf_attach_mesh(tree->gltf, json, node, tree->contents);
    if (mesh && lq_json_get_member(json, "skin").node)
        lq_scene_data_add(tree->skinned, &(SkinnedNode){tree->contents->drawables->len - 1,
                                                        json->index, mesh->joint_count});
}

static void add_node(NodeTree *tree, const LqJson *json, gboolean is_in_scene) {
    LqNode node = lq_default_node;
    guint parent = tree->parents[json->index];
    node.name = lq_scene_data_keep(tree->contents, g_strdup(lq_gltf_get_name(json)));
    node.parent = parent == LQ_NONE ? LQ_NONE : tree->node_indices[parent];
    node.index = json->index;
    LqJson holder, visibility = lq_gltf_get_extension(json, "KHR_node_visibility", &holder);
    node.visible = lq_gltf_get_flag(&visibility, "visible", TRUE);
    read_transform(json, &node, tree->contents);
    check_magnitude(json, &node);
    if (is_in_scene)
        attach(tree, json, &node);
    tree->node_indices[json->index] = lq_scene_data_add(tree->contents->nodes, &node);
}

/* Depth first, without recursion: a chain of nodes can be as long as the file. */
static void add_subtree(NodeTree *tree, guint root, gboolean is_in_scene) {
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_val(stack, root);
    while (stack->len > 0) {
        LqJson json = lq_json_get_element(tree->nodes, g_array_index(stack, guint, stack->len - 1));
        g_array_set_size(stack, stack->len - 1);
        if (tree->node_indices[json.index] != LQ_NONE)
            continue;
        add_node(tree, &json, is_in_scene);
        LqJson children = lq_json_get_member(&json, "children");
        for (guint i = lq_json_count(&children); i-- > 0;) {
            LqJson reference = lq_json_get_element(&children, i);
            guint child = lq_gltf_resolve(&reference, tree->nodes).index;
            g_array_append_val(stack, child);
        }
    }
}

static void find_parents(NodeTree *tree) {
    for (guint parent = 0; parent < lq_json_count(tree->nodes); parent++) {
        LqJson json = lq_json_get_element(tree->nodes, parent);
        LqJson children = lq_gltf_get_array(&json, "children");
        lq_json_expect_object(&json);
        LQ_EACH_JSON (reference, &children) {
            LqJson child = lq_gltf_resolve(&reference, tree->nodes);
            if (child.node && tree->parents[child.index] != LQ_NONE)
                lq_json_report(&reference, LQ_PROBLEM_CONFLICT,
                               _("nodes[%u] is already a child of nodes[%u]"), child.index,
                               tree->parents[child.index]);
            else if (child.node)
                tree->parents[child.index] = parent;
        }
    }
}

/* Visits each node once. A walk up the parents that returns to itself is a cycle. */
static void check_for_cycles(const NodeTree *tree) {
    guint count = lq_json_count(tree->nodes);
    g_autofree guint *visited_from = g_new0(guint, count);
    for (guint start = 0; start < count; start++) {
        guint node = start;
        for (; node != LQ_NONE && visited_from[node] == 0; node = tree->parents[node])
            visited_from[node] = start + 1;
        if (node != LQ_NONE && visited_from[node] == start + 1) {
            LqJson json = lq_json_get_element(tree->nodes, node);
            lq_json_report(&json, LQ_PROBLEM_CYCLE, _("the node is its own ancestor"));
        }
    }
}

static guint find_root(const NodeTree *tree, guint node) {
    while (tree->parents[node] != LQ_NONE)
        node = tree->parents[node];
    return node;
}

/* A scene that lists a child as well as its root means the root. */
static void add_roots(NodeTree *tree, const LqJson *scene) {
    LqJson roots = lq_gltf_get_array(scene, "nodes");
    LQ_EACH_JSON (reference, &roots) {
        LqJson node = lq_gltf_resolve(&reference, tree->nodes);
        if (node.node && tree->node_indices[node.index] == LQ_NONE)
            add_subtree(tree, find_root(tree, node.index), TRUE);
    }
}

static void add_chosen_scene(NodeTree *tree, guint wanted) {
    LqGltf *gltf = tree->gltf;
    const LqJson *scenes = &gltf->lists[LQ_GLTF_SCENES];
    if (wanted == LQ_NONE && lq_json_count(scenes) == 0) {
        for (guint node = 0; node < lq_json_count(tree->nodes); node++)
            if (tree->parents[node] == LQ_NONE)
                add_subtree(tree, node, TRUE);
        return;
    }
    guint index = wanted == LQ_NONE ? (guint)lq_gltf_get_whole(&gltf->root, "scene", 0) : wanted;
    if (index >= lq_json_count(scenes)) {
        lq_json_report(scenes, LQ_PROBLEM_BAD_REFERENCE, _("there is no scene %u: the file has %u"),
                       index, lq_json_count(scenes));
        return;
    }
    LqJson scene = lq_json_get_element(scenes, index);
    if (lq_json_expect_object(&scene))
        add_roots(tree, &scene);
}

static const LqMat4 *read_inverse_binds(NodeTree *tree, const LqJson *skin, guint count) {
    LqJson reference = lq_json_get_member(skin, "inverseBindMatrices");
    const LqGltfArray *array =
        reference.node ? lq_gltf_get_finite(tree->gltf, &reference, 16) : NULL;
    if (array && array->count < count) {
        lq_json_report(&reference, LQ_PROBLEM_SYNTAX, _("there are %u matrices for %u joints"),
                       array->count, count);
        return NULL;
    }
    LqMat4 *matrices = lq_scene_data_keep(tree->contents, g_new(LqMat4, count));
    for (gsize i = 0; i < count; i++) {
        matrices[i] = LQ_MAT4_IDENTITY;
        for (gsize part = 0; array && part < 16; part++)
            if (part % 4 != 3)
                matrices[i].m[part] = array->values[i * 16 + part];
    }
    return matrices;
}

static gpointer make_skin(LqGltf *gltf, const LqJson *json, gpointer data) {
    NodeTree *tree = data;
    LqJson list = lq_gltf_get_array(json, "joints");
    guint count = lq_json_count(&list);
    guint *joints = lq_scene_data_keep(tree->contents, g_new(guint, count));
    for (guint i = 0; i < count; i++) {
        LqJson reference = lq_json_get_element(&list, i);
        LqJson joint = lq_gltf_resolve(&reference, tree->nodes);
        if (!joint.node)
            return NULL;
        /* Some exporters leave the skeleton out of the scene. */
        if (tree->node_indices[joint.index] == LQ_NONE)
            add_subtree(tree, find_root(tree, joint.index), FALSE);
        joints[i] = tree->node_indices[joint.index];
    }
    LqSkin skin = {{joints, count}, read_inverse_binds(tree, json, count)};
    return GUINT_TO_POINTER(lq_scene_data_add(tree->contents->skins, &skin) + 1);
}

static void add_skin(NodeTree *tree, const SkinnedNode *skinned) {
    LqJson node = lq_json_get_element(tree->nodes, skinned->node);
    LqJson reference = lq_json_get_member(&node, "skin");
    gpointer made = lq_gltf_load_once(tree->gltf, &reference, LQ_GLTF_SKINS, make_skin, tree, NULL);
    if (!made || skinned->joint_count == 0)
        return;
    guint skin = GPOINTER_TO_UINT(made) - 1;
    guint count = g_array_index(tree->contents->skins, LqSkin, skin).joints.count;
    if (count < skinned->joint_count)
        lq_json_report(&reference, LQ_PROBLEM_SYNTAX,
                       _("the mesh uses joint %u, but the skin has %u"), skinned->joint_count - 1,
                       count);
    g_array_index(tree->contents->drawables, LqDrawable, skinned->drawable).skin = skin;
}

static guint *new_indices(guint count) {
    guint *indices = g_new0(guint, count);
    for (guint i = 0; i < count; i++)
        indices[i] = LQ_NONE;
    return indices;
}

void lq_gltf_add_scene(LqGltf *gltf, guint scene, LqSceneData *contents) {
    const LqJson *nodes = &gltf->lists[LQ_GLTF_NODES];
    if (lq_json_count(nodes) > LQ_MAX_NODES) {
        lq_json_report(nodes, LQ_PROBLEM_LIMIT, _("a World may have at most %d nodes"),
                       LQ_MAX_NODES);
        return;
    }
    g_autofree guint *parents = new_indices(lq_json_count(nodes));
    g_autofree guint *node_indices = new_indices(lq_json_count(nodes));
    g_autoptr(GArray) skinned = g_array_new(FALSE, FALSE, sizeof(SkinnedNode));
    NodeTree tree = {gltf, contents, nodes, parents, node_indices, skinned};
    find_parents(&tree);
    check_for_cycles(&tree);
    if (!lq_gltf_is_valid(gltf))
        return;
    add_chosen_scene(&tree, scene);
    for (guint i = 0; i < skinned->len; i++)
        add_skin(&tree, &g_array_index(skinned, SkinnedNode, i));
}
