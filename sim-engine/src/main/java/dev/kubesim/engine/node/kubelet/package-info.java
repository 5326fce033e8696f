/**
 * The kubelets. Each Pod that a source gives has a worker, and a pass over it is level-triggered: it compares the Pod with
 * what the runtime has, takes the steps that are due, reports the status and says when to come back. Each part serves every
 * node, keeps its own state, and is given the other parts that it needs by {@link dev.kubesim.engine.node.kubelet.Kubelets}.
 */
package dev.kubesim.engine.node.kubelet;
