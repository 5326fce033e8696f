package dev.kubesim.engine.kernel;

/** What an item of a packed snapshot is. The codes are stored, so they never change. */
enum PackedTag {
    NULL(0),
    BOOLEAN(1),
    SMALL_INTEGER(2),
    INTEGER(3),
    DECIMAL(4),
    STRING(5),
    BYTES(6),
    NAME(7),
    START_OBJECT(8),
    END_OBJECT(9),
    START_ARRAY(10),
    END_ARRAY(11),
    /** In a tree: an object, with the number of its set of keys. */
    OBJECT(12),
    /** In a tree: an array, with its length. */
    ARRAY(13),
    /** In a tree: a new set of keys, with its size, before the object that has them. */
    KEYS(14),
    /** In a tree: an object or array that has come before, with its number. In a section: a tree follows. */
    REPEAT(15);

    static final int BITS = 4;
    private static final PackedTag[] BY_CODE = new PackedTag[1 << BITS];

    static {
        for (PackedTag tag : values()) {
            BY_CODE[tag.code] = tag;
        }
    }

    final int code;

    PackedTag(int code) {
        this.code = code;
    }

    static PackedTag of(long item) {
        return BY_CODE[(int) item & (BY_CODE.length - 1)];
    }
}
