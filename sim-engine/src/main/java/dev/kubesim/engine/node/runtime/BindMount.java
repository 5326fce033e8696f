package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.shell.files.Mount;

/**
 * A mount that the kubelet asks for.
 *
 * @param hostPath where a real node has its source, which the runtime's messages name
 */
public record BindMount(Mount mount, String hostPath, boolean isFolder) {}
