/** Images as data: what exists in the registry, what is in each image, and what its programs do. */
package dev.kubesim.engine.node.image;
