/** What etcd and the watch cache are to Kubernetes: objects by kind and key, their indexes, and recent changes. */
package dev.kubesim.engine.apiserver.store;
