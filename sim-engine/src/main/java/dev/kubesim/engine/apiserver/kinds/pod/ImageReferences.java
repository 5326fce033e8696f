package dev.kubesim.engine.apiserver.kinds.pod;

import java.util.regex.Pattern;

/** As much of the grammar of image references as choosing a pull policy needs. */
final class ImageReferences {
    private static final int MAX_LENGTH = 255;
    private static final String HOST_PART = "[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?";
    private static final String PATH_PART = "[a-z0-9]++(?:(?:[._]|__|-++)[a-z0-9]++)*+";
    private static final Pattern NAME = Pattern.compile(
            "(?:" + HOST_PART + "(?:\\." + HOST_PART + ")*(?::[0-9]+)?/)?" + PATH_PART + "(?:/" + PATH_PART + ")*+");

    private ImageReferences() {}

    /** Whether the tag is "latest", or there is neither tag nor digest. A malformed reference has no tag at all. */
    static boolean meansLatest(String image) {
        int at = image.indexOf('@');
        String tagged = at < 0 ? image : image.substring(0, at);
        int colon = tagged.lastIndexOf(':');
        boolean hasTag = colon > tagged.lastIndexOf('/');
        boolean latest = hasTag ? tagged.endsWith(":latest") : at < 0;
        return latest
                && (image.contains("/") ? image : "library/" + image).length() <= MAX_LENGTH
                && NAME.matcher(hasTag ? tagged.substring(0, colon) : tagged).matches();
    }
}
