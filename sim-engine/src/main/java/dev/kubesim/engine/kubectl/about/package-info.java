/** The verbs that tell about the API and about kubectl itself, rather than about objects. */
package dev.kubesim.engine.kubectl.about;
