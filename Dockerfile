FROM eclipse-temurin:17-jdk-noble AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    ./mvnw --batch-mode --no-transfer-progress -pl sim-service -am -DskipTests package

FROM eclipse-temurin:17-jre-noble
RUN groupadd --gid 10001 kubesim \
    && useradd --no-log-init --uid 10001 --gid 10001 --home-dir /data --shell /usr/sbin/nologin kubesim \
    && install -d -o 10001 -g 10001 -m 0700 /data
COPY --from=build /source/sim-service/target/kubesim.jar /opt/kubesim/kubesim.jar

# A number, so that Kubernetes can check runAsNonRoot.
USER 10001:10001
WORKDIR /data
# That profile listens on every address, and keeps the data in /data.
ENV SPRING_PROFILES_INCLUDE=container \
    JDK_JAVA_OPTIONS="-XX:MaxRAMPercentage=65"
VOLUME /data
EXPOSE 8080 8443
ENTRYPOINT ["java", "-jar", "/opt/kubesim/kubesim.jar"]
