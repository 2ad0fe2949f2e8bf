#include "hash.h"

#include "folder.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

#define CHUNK_BYTES ((gsize)256 << 10)

static LqHash finish(struct sha256_ctx *context) {
    guint8 digest[SHA256_DIGEST_SIZE];
    LqHash hash = {0};
    sha256_digest(context, sizeof digest, digest);
    base16_encode_update(hash.text, sizeof digest, digest);
    return hash;
}

LqHash lq_hash_data(const void *data, gsize size) {
    struct sha256_ctx context;
    sha256_init(&context);
    if (size > 0)
        sha256_update(&context, size, data);
    return finish(&context);
}

LqHash lq_hash_bytes(GBytes *bytes) {
    return lq_hash_data(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

gboolean lq_hash_file(const char *path, LqHash *out, GError **error) {
    g_auto(LqFd) fd = lq_open_regular_file(path, G_MAXSIZE, error);
    if (fd < 0)
        return FALSE;
    g_autofree guint8 *chunk = g_malloc(CHUNK_BYTES);
    struct sha256_ctx context;
    sha256_init(&context);
    for (gssize size; (size = TEMP_FAILURE_RETRY(read(fd, chunk, CHUNK_BYTES))) != 0;) {
        if (size < 0)
            return lq_fail_with_errno(error);
        sha256_update(&context, (gsize)size, chunk);
    }
    *out = finish(&context);
    return TRUE;
}
