target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
%struct.anon = type { [8 x i32], i8 }
define dso_local signext i16 @f(i16 noundef signext %0) #0 {
  %2 = alloca i16, align 2
  %3 = alloca %struct.anon, align 4
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  store i16 %0, ptr %2, align 2
  store i32 0, ptr %4, align 4
  br label %7
7:                                                ; preds = %22, %1
  %8 = load i32, ptr %4, align 4
  %9 = icmp slt i32 %8, 8
  br i1 %9, label %10, label %25
10:                                               ; preds = %7
  %11 = load i16, ptr %2, align 2
  %12 = zext i16 %11 to i32
  %13 = load i32, ptr %4, align 4
  %14 = mul nsw i32 2, %13
  %15 = ashr i32 %12, %14
  %16 = and i32 %15, 3
  %17 = call i32 @one(i32 noundef %16)
  %18 = getelementptr inbounds nuw %struct.anon, ptr %3, i32 0, i32 0
  %19 = load i32, ptr %4, align 4
  %20 = sext i32 %19 to i64
  %21 = getelementptr inbounds [8 x i32], ptr %18, i64 0, i64 %20
  store i32 %17, ptr %21, align 4
  br label %22
22:                                               ; preds = %10
  %23 = load i32, ptr %4, align 4
  %24 = add nsw i32 %23, 1
  store i32 %24, ptr %4, align 4
  br label %7
25:                                               ; preds = %7
  store i32 0, ptr %5, align 4
  store i32 0, ptr %6, align 4
  br label %26
26:                                               ; preds = %45, %25
  %27 = load i32, ptr %6, align 4
  %28 = icmp slt i32 %27, 8
  br i1 %28, label %29, label %48
29:                                               ; preds = %26
  %30 = getelementptr inbounds nuw %struct.anon, ptr %3, i32 0, i32 0
  %31 = load i32, ptr %6, align 4
  %32 = sext i32 %31 to i64
  %33 = getelementptr inbounds [8 x i32], ptr %30, i64 0, i64 %32
  %34 = load i32, ptr %33, align 4
  %35 = icmp ne i32 %34, 0
  br i1 %35, label %37, label %36
36:                                               ; preds = %29
  br label %45
37:                                               ; preds = %29
  %38 = getelementptr inbounds nuw %struct.anon, ptr %3, i32 0, i32 0
  %39 = load i32, ptr %6, align 4
  %40 = sext i32 %39 to i64
  %41 = getelementptr inbounds [8 x i32], ptr %38, i64 0, i64 %40
  %42 = load i32, ptr %41, align 4
  %43 = load i32, ptr %5, align 4
  %44 = add nsw i32 %43, %42
  store i32 %44, ptr %5, align 4
  br label %45
45:                                               ; preds = %37, %36
  %46 = load i32, ptr %6, align 4
  %47 = add nsw i32 %46, 1
  store i32 %47, ptr %6, align 4
  br label %26
48:                                               ; preds = %26
  %49 = load i32, ptr %5, align 4
  %50 = trunc i32 %49 to i16
  ret i16 %50
}
define internal i32 @one(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  %3 = alloca i32, align 4
  store i32 %0, ptr %3, align 4
  %4 = load i32, ptr %3, align 4
  switch i32 %4, label %8 [
    i32 0, label %5
    i32 1, label %6
    i32 2, label %6
    i32 3, label %7
  ]
5:                                                ; preds = %1
  store i32 0, ptr %2, align 4
  br label %9
6:                                                ; preds = %1, %1
  store i32 1, ptr %2, align 4
  br label %9
7:                                                ; preds = %1
  store i32 2, ptr %2, align 4
  br label %9
8:                                                ; preds = %1
  unreachable
9:                                                ; preds = %7, %6, %5
  %10 = load i32, ptr %2, align 4
  ret i32 %10
}
